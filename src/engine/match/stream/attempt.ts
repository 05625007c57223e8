import type { ValueKey } from '../../values/compare.ts';
import type { Value } from '../../values/types.ts';
import { NEVER } from '../match-so-far.ts';

/** An aggregate's state after the rows before `upTo`. */
export interface Folded {
  readonly state: Value;
  readonly count: number;
  readonly upTo: number;
  readonly seen?: SeenValues;
}

/** For DISTINCT, the values that went in. A linked list, so that attempts can share it. */
export interface SeenValues {
  readonly latest: ValueKey;
  readonly earlier?: SeenValues;
}

/**
 * A partial match, or a finished one that is not out yet. Taking a row makes a new attempt,
 * though an unobserved matcher may reuse the old one's object.
 * Its rows are neighbours and its variables come in order, so where each begins says everything.
 */
export interface Attempt {
  /** Counted from 1 in each partition. The blank attempt, from which all others start, is 0. */
  id: number;
  parent: number;
  readonly start: number;
  /** One past the last row. */
  end: number;
  /** The row at which each variable begins, up to the one that took the last row. */
  readonly starts: readonly number[];
  /** What is known of each aggregate of DEFINE. Shared with the parent, so it is replaced, never changed. */
  folds: readonly (Folded | undefined)[];
}

export const BLANK: Attempt = { id: 0, parent: 0, start: NEVER, end: NEVER, starts: [], folds: [] };

/** How many rows each variable has taken. */
export function countsOf({ starts, end }: Attempt, variableCount: number): number[] {
  return Array.from(
    { length: variableCount },
    (_, variable) => (starts[variable + 1] ?? end) - (starts[variable] ?? end),
  );
}
