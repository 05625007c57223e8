import { partitionLabel } from '../../engine/match/search.ts';
import { skipText } from '../../engine/match/skip.ts';
import { formatCount } from '../../engine/wording.ts';
import type { Work } from '../../engine/work.ts';
import { MOST_MEMBERSHIPS, type ClauseView } from '../clause-view.ts';
import { keptRowOf, keptRowSentence } from '../stream/kept-rows.ts';
import type { Check } from './checks.ts';
import { Inspector, capitalize } from './inspector.ts';
import { replayOf } from './navigate.ts';
import type { StepPosition } from './position.ts';
import type { Beat, Replay, Step, StepKind } from './step.ts';

import { surveyOf } from './survey.ts';

/** Why a row is what it is. */
export interface Why {
  readonly sentences: readonly string[];
  /** The condition that decided it. */
  readonly check?: Check;
  /** The step at which that happened. */
  readonly position: StepPosition;
}

/** What became of the attempt from one row. */
interface Trail {
  /** The latest outcome for each variable on the furthest row that it tried, or on the row asked about. */
  readonly tests: Map<number, Beat>;
  /** On a stream, how it ended if not by a failed test. */
  ending?: Beat;
  furthest: number;
}

const MOST_REASONS = 3;
const OBSTACLES: readonly StepKind[] = ['test', 'within', 'deadEnd'];

function* trailOf(view: ClauseView, replay: Replay, start: number, onRow?: number): Work<Trail> {
  const trail: Trail = { tests: new Map(), furthest: -1 };
  const isStream = view.run.stream !== undefined;
  yield* replay.scan(replay.startOfRow(start), (beat) => {
    if (beat.attempt !== start) return !isStream;
    if (isStream && ['within', 'skip', 'wait', 'fail'].includes(beat.kind)) trail.ending = { ...beat };
    else if (
      OBSTACLES.includes(beat.kind) &&
      (onRow === undefined ? beat.row >= trail.furthest : beat.row === onRow)
    ) {
      if (beat.row > trail.furthest) trail.tests.clear();
      trail.furthest = beat.row;
      // Only the first dead end on a row says anything new.
      if (
        beat.kind !== 'deadEnd' ||
        trail.tests.size === 0 ||
        [...trail.tests.values()].every(({ outcome }) => outcome === true)
      ) {
        trail.tests.delete(beat.variable);
        trail.tests.set(beat.variable, { ...beat });
      }
    }
    return beat.kind === 'match';
  });
  return trail;
}

function* describeAll(replay: Replay, beats: readonly Beat[]): Work<Step[]> {
  const steps: Step[] = [];
  for (const { start, offset } of beats.slice(-MOST_REASONS))
    steps.push(yield* replay.describe({ start, offset }));
  return steps;
}

function told(lead: readonly string[], steps: readonly Step[], fallback: StepPosition): Why {
  const sentences = steps.map(({ sentence, verdict }) => verdict ?? sentence);
  return {
    sentences: [...lead, ...sentences],
    check: steps.findLast(({ check }) => check)?.check,
    position: steps.at(-1)?.position ?? fallback,
  };
}

/** Why the row is in a match as its variable or, if it is in none, why no match starts there. */
export function* whyOf(view: ClauseView, row: number): Work<Why> {
  const partition = view.partitionOf(row);
  const [match, ...later] = view.coverage
    .firstTouching({ from: row, to: row + 1 }, MOST_MEMBERSHIPS)
    .filter((candidate) => view.run.matches.end(candidate) > row);
  if (match === undefined) return yield* whyNoMatchFrom(view, row);

  const replay = replayOf(view, partition);
  const words = new Inspector(view, view.run.partition(partition));
  const { matches } = view.run;
  const { index } = view.badgeOf(matches.labelAt(match, row));
  const { tests } = yield* trailOf(view, replay, matches.start(match), row);
  const others = [...tests.values()].filter(({ variable, kind }) => variable !== index && kind === 'test');
  const lead = [
    `${capitalize(words.row(row))}${placeInData(view, row)} is in match ${formatCount(view.matchNumber(match))}, ${words.rows(matches.start(match), matches.end(match))}.`,
  ];
  const outdone = others
    .filter(({ outcome }) => outcome === true)
    .map(({ variable }) => words.name(variable));
  const steps = yield* describeAll(replay, [
    ...others.filter(({ outcome }) => outcome !== true),
    tests.get(index)!,
  ]);
  const why = told(lead, steps, steps[0].position);
  const skipping = matchThatSkipped(view, row);
  const rest = [
    outdone.length > 0 &&
      `It also fits ${outdone.join(' and ')}, but the match that won does not go that way.`,
    later.length > 0 &&
      `It is also ${new Intl.ListFormat('en').format(later.map((other) => `${words.name(view.membership(other, row).badge!.index)} in match ${formatCount(view.matchNumber(other))}`))}.`,
    skipping !== undefined && `No other match can start here: ${skippedClause(view, skipping)}.`,
  ];
  return {
    ...why,
    check: steps.at(-1)!.check,
    sentences: [...why.sentences, ...rest.filter((sentence) => sentence !== false)],
  };
}

/** The data pane numbers its rows in another way, unless there is one partition and it was pasted in order. */
function placeInData(view: ClauseView, row: number): string {
  const source = view.run.rows.origin(row).table?.row;
  return source === undefined || source === row - view.run.bounds[view.partitionOf(row)]
    ? ''
    : ` (#${formatCount(source + 1)} in the data)`;
}

function matchThatSkipped({ coverage, run }: ClauseView, row: number): number | undefined {
  const latest = coverage.countStartingIn({ from: 0, to: row + 1 }) - 1;
  return latest >= 0 && run.matches.start(latest) < row && row < run.matches.resume(latest)
    ? latest
    : undefined;
}

function skippedClause(view: ClauseView, match: number): string {
  return `AFTER MATCH SKIP ${skipText(view.run.clause.skip)} passed over it after match ${formatCount(view.matchNumber(match))}`;
}

/** The attempt from the row that got furthest, and what stopped it. */
export function* whyNoMatchFrom(view: ClauseView, row: number): Work<Why> {
  const { stream } = view.run;
  const partition = view.partitionOf(row);
  const replay = replayOf(view, partition);
  const words = new Inspector(view, view.run.partition(partition));
  const start = { start: replay.startOfRow(row), offset: 0 };
  if (!view.wasSearched(row))
    return { sentences: [`The query failed before it got to ${words.row(row)}.`], position: start };
  const here = words.row(row) + placeInData(view, row);
  const skipping = matchThatSkipped(view, row);
  if (skipping !== undefined)
    return { sentences: [`No match starts at ${here}: ${skippedClause(view, skipping)}.`], position: start };

  const { tests, ending, furthest } = yield* trailOf(view, replay, row);
  const failures = [...tests.values()].filter(({ outcome }) => outcome !== true);
  const remainder = stream?.remainders.get(partition);
  const [waiting, open] = [remainder?.waiting, remainder?.open].map((attempts) =>
    attempts?.find((attempt) => attempt.start === row),
  );
  const last = open ?? ending?.subject;
  const kept = last && !waiting ? keptRowOf(words, last) : undefined;
  const cause = kept ? [keptRowSentence(words, kept)] : [];
  if (waiting ?? open) {
    const state = waiting
      ? `finished with ${words.rows(row, waiting.end)}, but is never emitted: it waits for an earlier attempt that is still open when the input ends. WITHIN would end that one`
      : 'is still open when the input ends, and the end of the input finishes nothing';
    return {
      sentences: [`The attempt from ${here} ${state}.`, ...cause],
      position: { start: stream!.arrivals.count, offset: 0 },
    };
  }
  if (ending && (ending.kind !== 'fail' || failures.length < tests.size))
    return told([`No match starts at ${here}.`, ...cause], yield* describeAll(replay, [ending]), start);
  let lead =
    furthest > row
      ? `The attempt from ${here} got through ${words.rows(row, furthest)}, and no further.`
      : `No match starts at ${here}.`;
  if (view.coverage.countStartingIn({ from: row, to: row + 1 }) > 0)
    lead = `Only an empty match starts at ${here}.`;
  return told([lead, ...cause], yield* describeAll(replay, failures), start);
}

/** Where there is no match at all: the attempt that came closest, in any partition. */
export function* nearestMiss(view: ClauseView): Work<Why & { partition: number; label: string }> {
  const waiting = [...(view.run.stream?.remainders.values() ?? [])].find(
    (remainder) => remainder.waiting.length > 0,
  );
  const row = waiting?.waiting[0].start ?? (yield* surveyOf(view)).longestStart;
  return {
    ...(yield* whyNoMatchFrom(view, row)),
    partition: view.partitionOf(row),
    label: partitionLabel(view.run, row),
  };
}
