import { variableOf } from '../../engine/match/matches.ts';
import { plural } from '../../engine/wording.ts';
import type { Work } from '../../engine/work.ts';
import { chartValues } from '../chart-values.ts';
import type { ClauseView } from '../clause-view.ts';
import { chartColumnOf } from '../scene.ts';

import { Inspector } from '../steps/inspector.ts';
import { replayOf } from '../steps/navigate.ts';
import type { StepPosition } from '../steps/position.ts';
import { evidenceOf } from '../steps/reasons.ts';
import { whyNoMatchFrom } from '../steps/why.ts';
import { agreement } from './agreement.ts';
import { NO_PARTNER } from './alignment.ts';
import type { Pair, Sides } from './pair.ts';

/** Where in a partition two runs first part, and why. */
export interface Parting {
  readonly sentence: string;
  /** Counted from 0 in the partition. Absent if the runs agree. */
  readonly row?: number;
  /** For stepping both: on each side, the step that first tries that row. */
  readonly steps?: readonly { readonly partition: number; readonly position: StepPosition }[];
}

/** One side's view of the row at which the runs part. */
interface Stance {
  readonly view: ClauseView;
  readonly words: Inspector;
  readonly name: string;
  readonly row: number;
  /** Its match from the start row in dispute. */
  readonly match?: number;
  readonly start: number;
}

export function* partingOf(pair: Pair, sides: Sides, partition: number): Work<Parting> {
  const { from, to } = sides.left.run.partition(partition);
  const offset = sides.differs.subarray(from, to).indexOf(1);
  if (offset < 0) return { sentence: yield* agreement(pair, sides, partition) };
  const row = from + offset;
  const words = new Inspector(sides.left, { from, to });
  const lead = `They part at ${words.row(row)}`;
  const [leftLabel, rightLabel] = pair.variant.labels;
  if (sides.rightOf[row] === NO_PARTNER) {
    return {
      row: offset,
      sentence: `${lead}, which never reaches the matcher on the right (${rightLabel})${sides.right.run.stream?.arrivals.lateCount ? ', where it is late' : ''}.`,
    };
  }

  const start = disputedStart(sides, row);
  const left = stanceOf(sides.left, `the left (${leftLabel})`, row, start);
  const right = stanceOf(
    sides.right,
    `the right (${rightLabel})`,
    sides.rightOf[row],
    sides.rightOf[start] === NO_PARTNER ? sides.rightOf[row] : sides.rightOf[start],
  );
  const story =
    left.match !== undefined && right.match !== undefined
      ? yield* bothMatch(left, right)
      : yield* oneMatches(left, right);
  const extra =
    sides.right.run.stream && sides.left.run.stream && sides.leftOf.includes(NO_PARTNER)
      ? ` The right also sees ${plural(sides.leftOf.filter((partner) => partner === NO_PARTNER).length, 'row')} that the left drops as late.`
      : '';
  return {
    row: offset,
    sentence: `${lead}${story}${extra}`,
    steps: [yield* firstTry(left), yield* firstTry(right)],
  };
}

/** The first row, as one of the left, of a match that holds the row and that the two sides do not share. */
function disputedStart({ left, right, rightOf, leftOf }: Sides, row: number): number {
  const roles = (view: ClauseView, own: number, toLeft: (other: number) => number): Map<number, string> =>
    new Map(
      [...view.coverage.touching({ from: own, to: own + 1 })].map((match) => [
        toLeft(view.run.matches.start(match)),
        JSON.stringify(view.membership(match, own).badge?.name.toUpperCase()),
      ]),
    );
  const [mine, theirs] = [
    roles(left, row, (start) => start),
    roles(right, rightOf[row], (start) => leftOf[start]),
  ];
  const disputed = [...mine.keys(), ...theirs.keys()].filter(
    (start) =>
      start !== NO_PARTNER &&
      (mine.get(start) !== theirs.get(start) || mine.has(start) !== theirs.has(start)),
  );
  return Math.min(row, ...disputed);
}

function stanceOf(view: ClauseView, name: string, row: number, start: number): Stance {
  const match = [...view.coverage.touching({ from: start, to: start + 1 })].find(
    (found) => view.run.matches.start(found) === start,
  );
  return {
    view,
    name,
    row,
    start,
    match,
    words: new Inspector(view, view.run.partition(view.partitionOf(row))),
  };
}

/** The variable that the side's match gives the row, and the condition that it met, with its values. */
function roleOf({ view, words, row, match }: Stance): { name: string; evidence: string } | undefined {
  const { matches } = view.run;
  if (row >= matches.end(match!)) return undefined;
  words.mapping.load(words.partition, matches, match!, view.matchNumber(match!));
  words.mapping.end = row + 1;
  const check = words.check();
  return {
    name: words.name(variableOf(matches.labelAt(match!, row))),
    evidence: check ? evidenceOf(check) : 'any row fits',
  };
}

function valueAt({ view }: Stance, row: number): string {
  const column = chartColumnOf(view.run.clause);
  return `${view.run.clause.inputFields[column].name} ${chartValues(view.run, column).textAt(row)}`;
}

function ending(stance: Stance): string {
  const { view, words, row, match } = stance;
  const last = view.run.matches.end(match!) - 1;
  if (last < stance.start) return 'has an empty match';
  return last === row
    ? 'ends there'
    : `${last < row ? 'has ended' : 'ends'} at ${words.row(last)} (${valueAt(stance, last)})`;
}

function* bothMatch(left: Stance, right: Stance): Work<string> {
  const [mine, theirs] = [roleOf(left), roleOf(right)];
  const does = (stance: Stance, role: typeof mine): string =>
    `T${stance.name.slice(1)} ${role ? `takes it as ${role.name} and ` : ''}${ending(stance)}`;
  if (mine && theirs) {
    return `, which fits both ${mine.name} (${mine.evidence}) and ${theirs.name} (${theirs.evidence}). ${does(left, mine)}. ${does(right, theirs)}.`;
  }
  const role = mine ?? theirs;
  const shorter = mine ? right : left;
  const reason = (yield* isCutByWithin(shorter)) ? ' WITHIN keeps it from going further.' : '';
  return `${role ? `, which fits ${role.name} (${role.evidence})` : ''}. ${does(left, mine)}. ${does(right, theirs)}.${reason}`;
}

function* isCutByWithin({ view, start }: Stance): Work<boolean> {
  if (view.run.stream) return false;
  const replay = replayOf(view, view.partitionOf(start));
  let isCut = false;
  yield* replay.scan(replay.startOfRow(start), ({ kind }) => (isCut = kind === 'within') || kind === 'match');
  return isCut;
}

function* oneMatches(left: Stance, right: Stance): Work<string> {
  if (left.match === undefined && right.match === undefined)
    return `: only one side has it in a match, which starts on a row that the other does not see.`;
  const [winner, loser] = left.match === undefined ? [right, left] : [left, right];
  const { matches } = winner.view.run;
  const role = roleOf(winner);
  const has = role
    ? `takes it as ${role.name} (${role.evidence}), in a match of ${winner.words.rows(matches.start(winner.match!), matches.end(winner.match!))}`
    : 'has an empty match there';
  const { sentences } = yield* whyNoMatchFrom(loser.view, loser.start);
  return `: ${winner.name} ${has}, and ${loser.name} does not. ${sentences.join(' ')}`;
}

function* firstTry({ view, row, start }: Stance): Work<NonNullable<Parting['steps']>[number]> {
  const partition = view.partitionOf(row);
  const replay = replayOf(view, partition);
  let position = { start: replay.startOfRow(start), offset: 0 };
  yield* replay.scan(position.start, (beat) => {
    const isThere =
      beat.row >= row && beat.kind !== 'arrival' && (beat.attempt === start || !view.run.stream);
    if (isThere) position = { start: beat.start, offset: beat.offset };
    return isThere;
  });
  return { partition, position };
}
