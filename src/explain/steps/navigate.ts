import { IntList, firstWhere } from '../../engine/values/int-list.ts';
import type { Work } from '../../engine/work.ts';
import type { ClauseView } from '../clause-view.ts';
import { Latest, perObject } from '../memo.ts';
import { sharedWork } from '../shared-work.ts';
import { BacktrackingReplay } from './backtracking-replay.ts';
import type { Move, StepPosition } from './position.ts';
import type { Beat, Replay, StepKind } from './step.ts';
import { StreamReplay } from './stream-replay.ts';

export function replayOf(view: ClauseView, partition: number): Replay {
  const { stream } = view.run;
  return stream ? new StreamReplay(view, stream, partition) : new BacktrackingReplay(view, partition);
}

function positionOf({ start, offset }: StepPosition): StepPosition {
  return { start, offset };
}

/** The step that exists nearest to a position, which may come from a link or from before an edit. */
export function* settle(replay: Replay, wanted: StepPosition): Work<StepPosition> {
  const found = { start: -1, offset: 0 };
  yield* replay.scan(wanted.start, ({ start, offset }) => {
    if (found.start >= 0 && start !== found.start) return true;
    found.start = start;
    found.offset = offset;
    return offset >= wanted.offset;
  });
  // A stream that failed has no steps after its failure.
  return found.start >= 0 ? found : yield* lastBefore(replay, 0, wanted.start);
}

function* lastBefore(replay: Replay, from: number, limit: number): Work<StepPosition> {
  const found = { start: limit, offset: 0 };
  yield* replay.scan(from, ({ start, offset }) => {
    if (start >= limit) return true;
    found.start = start;
    found.offset = offset;
    return false;
  });
  return found;
}

/** The first step after `from` that `isWanted` accepts. */
function* firstAfter(
  replay: Replay,
  from: StepPosition,
  isWanted: (beat: Beat) => boolean,
): Work<StepPosition | undefined> {
  let found: StepPosition | undefined;
  yield* replay.scan(from.start, (beat) => {
    if ((beat.start > from.start || beat.offset > from.offset) && isWanted(beat)) found = positionOf(beat);
    return found !== undefined;
  });
  return found;
}

const JUMPS = {
  nextAttempt: 'attempt',
  nextMatch: 'match',
  nextBacktrack: 'backtrack',
} as const satisfies Record<string, StepKind>;

/** Undefined if there is no such step. */
export function* moved(replay: Replay, from: StepPosition, move: Move): Work<StepPosition | undefined> {
  const current = yield* settle(replay, from);
  if (move === 'stay') return current;
  if (move !== 'back')
    return yield* firstAfter(replay, current, ({ kind }) => move === 'next' || kind === JUMPS[move]);
  if (current.offset > 0) return { start: current.start, offset: current.offset - 1 };
  const before = yield* lastBefore(replay, replay.startBefore(current.start), current.start);
  return before.start < current.start ? before : undefined;
}

/** The first step that tries the row, in the attempt that starts there or in the one that skipped it. */
export function* firstStepOn(replay: Replay, row: number): Work<StepPosition> {
  const from = { start: replay.startOfRow(row), offset: -1 };
  let found: StepPosition | undefined;
  yield* replay.scan(from.start, (beat) => {
    if (beat.row === row && beat.kind !== 'arrival') found = positionOf(beat);
    return found !== undefined;
  });
  return found ?? (yield* settle(replay, from));
}

/** Counting stops here, so that a pattern that backtracks without end still gets a scrubber. */
const MOST_COUNTED = 30_000_000;

/** How many steps come before each group. It holds counts, not steps. */
export class StepCount {
  total = 0;
  isComplete = true;
  private readonly starts = new IntList();
  private readonly totals = new IntList();

  static *of(replay: Replay): Work<StepCount> {
    const count = new StepCount();
    yield* replay.scan(0, ({ start, offset }) => {
      if (offset === 0) {
        count.starts.push(start);
        count.totals.push(count.total);
      }
      count.isComplete = ++count.total < MOST_COUNTED;
      return !count.isComplete;
    });
    return count;
  }

  /** From 1. Null past the part that was counted. */
  numberOf({ start, offset }: StepPosition): number | null {
    const group = firstWhere(0, this.starts.length, (index) => this.starts.get(index) >= start);
    return group < this.starts.length ? this.totals.get(group) + offset + 1 : null;
  }

  positionOf(number: number): StepPosition {
    const group = Math.max(
      0,
      firstWhere(0, this.totals.length, (index) => this.totals.get(index) >= number) - 1,
    );
    return { start: this.starts.get(group), offset: number - 1 - this.totals.get(group) };
  }
}

const latestCount = perObject((_view: ClauseView) => new Latest<() => Work<StepCount>>());

export function stepCountOf(view: ClauseView, partition: number): Work<StepCount> {
  return latestCount(view).get(partition, () => sharedWork(() => StepCount.of(replayOf(view, partition))))();
}
