import { partitionLabel } from '../../engine/match/search.ts';
import { skipText } from '../../engine/match/skip.ts';
import { formatCount } from '../../engine/wording.ts';
import type { Work } from '../../engine/work.ts';
import type { ClauseView } from '../clause-view.ts';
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
interface Fate {
  /** The latest outcome for each variable on the furthest row that it tried, or on the row asked about. */
  readonly tests: Map<number, Beat>;
  /** On a stream, how it ended if not by a failed test. */
  ending?: Beat;
  furthest: number;
}

const MOST_REASONS = 3;
const OBSTACLES: readonly StepKind[] = ['test', 'within', 'deadEnd'];

function* fateOf(view: ClauseView, replay: Replay, start: number, onRow?: number): Work<Fate> {
  const fate: Fate = { tests: new Map(), furthest: -1 };
  const isStream = view.run.stream !== undefined;
  yield* replay.scan(replay.startOfRow(start), (beat) => {
    if (beat.attempt !== start) return !isStream;
    if (isStream && ['within', 'skip', 'wait', 'fail'].includes(beat.kind)) fate.ending = { ...beat };
    else if (
      OBSTACLES.includes(beat.kind) &&
      (onRow === undefined ? beat.row >= fate.furthest : beat.row === onRow)
    ) {
      if (beat.row > fate.furthest) fate.tests.clear();
      fate.furthest = beat.row;
      // Only the first dead end on a row says anything new.
      if (
        beat.kind !== 'deadEnd' ||
        fate.tests.size === 0 ||
        [...fate.tests.values()].every(({ outcome }) => outcome === true)
      ) {
        fate.tests.delete(beat.variable);
        fate.tests.set(beat.variable, { ...beat });
      }
    }
    return beat.kind === 'match';
  });
  return fate;
}

function* describeAll(replay: Replay, beats: readonly Beat[]): Work<Step[]> {
  const steps: Step[] = [];
  for (const { start, offset } of beats.slice(-MOST_REASONS))
    steps.push(yield* replay.describe({ start, offset }));
  return steps;
}

function told(lead: readonly string[], steps: readonly Step[], fallback: StepPosition): Why {
  // On a stream each sentence names its attempt, which the lead has done already.
  const sentences = steps.map(({ sentence }) =>
    capitalize(sentence.replace(/^For (a new attempt|the attempt from row [\d,]+), /, '')),
  );
  return {
    sentences: [...lead, ...sentences],
    check: steps.findLast(({ check }) => check)?.check,
    position: steps.at(-1)?.position ?? fallback,
  };
}

/** Why the row is in a match as its variable or, if it is in none, why no match starts there. */
export function* whyOf(view: ClauseView, row: number): Work<Why> {
  const partition = view.partitionOf(row);
  const match = [...view.coverage.touching({ from: row, to: row + 1 })].find(
    (candidate) => view.run.matches.end(candidate) > row,
  );
  if (match === undefined) return yield* whyNoMatchFrom(view, row);

  const replay = replayOf(view, partition);
  const words = new Inspector(view, view.run.partition(partition));
  const { matches } = view.run;
  const { index } = view.badgeOf(matches.labelAt(match, row));
  const { tests } = yield* fateOf(view, replay, matches.start(match), row);
  const others = [...tests.values()].filter(({ variable, kind }) => variable !== index && kind === 'test');
  const lead = [
    `${capitalize(words.row(row))} is in match ${formatCount(view.matchNumber(match))}, ${words.rows(matches.start(match), matches.end(match))}.`,
  ];
  const outdone = others
    .filter(({ outcome }) => outcome === true)
    .map(({ variable }) => words.name(variable));
  const steps = yield* describeAll(replay, [
    ...others.filter(({ outcome }) => outcome !== true),
    tests.get(index)!,
  ]);
  const why = told(lead, steps, steps[0].position);
  const rest = [
    outdone.length > 0 &&
      `It also fits ${outdone.join(' and ')}, but the match that won does not go that way.`,
    row > matches.start(match) && row < matches.resume(match) && skippedSentence(view, match),
  ];
  return {
    ...why,
    check: steps.at(-1)!.check,
    sentences: [...why.sentences, ...rest.filter((sentence) => sentence !== false)],
  };
}

function skippedSentence(view: ClauseView, match: number): string {
  return `No match starts here, since AFTER MATCH SKIP ${skipText(view.run.clause.skip)} passed over it after match ${formatCount(view.matchNumber(match))}.`;
}

/** The attempt from the row that got furthest, and what stopped it. */
export function* whyNoMatchFrom(view: ClauseView, row: number): Work<Why> {
  const { matches, stream } = view.run;
  const partition = view.partitionOf(row);
  const replay = replayOf(view, partition);
  const words = new Inspector(view, view.run.partition(partition));
  const start = { start: replay.startOfRow(row), offset: 0 };
  if (!view.wasSearched(row))
    return { sentences: [`The query failed before it got to ${words.row(row)}.`], position: start };
  const latest = view.coverage.countStartingIn({ from: 0, to: row + 1 }) - 1;
  if (latest >= 0 && matches.start(latest) < row && row < matches.resume(latest))
    return { sentences: [skippedSentence(view, latest)], position: start };

  const { tests, ending, furthest } = yield* fateOf(view, replay, row);
  const failures = [...tests.values()].filter(({ outcome }) => outcome !== true);
  let lead =
    furthest > row
      ? `The attempt from ${words.row(row)} got through ${words.rows(row, furthest)}, and no further.`
      : `No match starts at ${words.row(row)}.`;
  if (latest >= 0 && matches.start(latest) === row) lead = `Only an empty match starts at ${words.row(row)}.`;
  const remainder = stream?.remainders.get(partition);
  if (remainder?.open.some((attempt) => attempt.start === row)) {
    return {
      sentences: [
        `The attempt from ${words.row(row)} is still open when the input ends, and the end of the input finishes nothing.`,
      ],
      position: { start: stream!.arrivals.count, offset: 0 },
    };
  }
  if (ending && (ending.kind !== 'fail' || failures.length < tests.size))
    return told([`No match starts at ${words.row(row)}.`], yield* describeAll(replay, [ending]), start);
  return told([lead], yield* describeAll(replay, failures), start);
}

/** Where there is no match at all: the attempt that came closest, in any partition. */
export function* nearestMiss(view: ClauseView): Work<Why & { partition: number; label: string }> {
  const { longestStart: row } = yield* surveyOf(view);
  return {
    ...(yield* whyNoMatchFrom(view, row)),
    partition: view.partitionOf(row),
    label: partitionLabel(view.run, row),
  };
}
