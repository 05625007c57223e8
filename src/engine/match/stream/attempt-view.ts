import type { VariableSet } from '../../compile/plan.ts';
import { keyOf, type ValueKey } from '../../values/compare.ts';
import type { Evaluator } from '../../values/operation.ts';
import { NO_ROW, type Folding, type MatchSoFar, type RowFinder } from '../match-so-far.ts';
import type { RowRange } from '../matches.ts';
import { BLANK, type Attempt, type Folded, type SeenValues } from './attempt.ts';

/** An attempt as conditions see it: its rows, and the row under test counted as one more. */
export class AttemptView implements MatchSoFar {
  partition: RowRange = { from: 0, to: 0 };
  number = 1;
  time = 0;
  end = 0;
  private attempt = BLANK;
  /** One past the attempt's own rows. */
  private ownEnd = 0;
  /** The variable that the row at `ownEnd` is tried as, or -1. */
  private tried = -1;
  private aggregatorCount = 0;

  get start(): number {
    return this.startOf(0);
  }

  showTrying(attempt: Attempt, row: number, variable: number): void {
    this.attempt = attempt;
    this.ownEnd = row;
    this.tried = variable;
    this.end = row + 1;
  }

  show(attempt: Attempt): void {
    this.showTrying(attempt, attempt.end, -1);
    this.end = attempt.end;
  }

  variableAt(row: number): number {
    if (row >= this.end) return -1;
    return row === this.ownEnd ? this.tried : this.attempt.starts.findLastIndex((start) => start <= row);
  }

  boundaryOf(set: VariableSet, side: 'first' | 'last'): number {
    return this.finder(set, side, 0)(this.end - 1);
  }

  finder(set: VariableSet, from: 'first' | 'last', offset: number): RowFinder {
    const [first, next] = variableRange(set);
    return (upTo) => {
      const start = this.startOf(first);
      const end = Math.min(upTo + 1, this.startOf(next));
      if (offset >= end - start) return NO_ROW;
      return from === 'first' ? start + offset : end - 1 - offset;
    };
  }

  aggregator(set: VariableSet, folding: Folding): Evaluator {
    const [first, next] = variableRange(set);
    if (folding.countsRows)
      return (upTo) => Math.max(0, Math.min(upTo + 1, this.startOf(next)) - this.startOf(first));
    const slot = this.aggregatorCount++;
    return (upTo) => {
      const { attempt } = this;
      const end = Math.min(upTo + 1, this.startOf(next));
      const ownEnd = Math.min(end, this.ownEnd);
      let known = attempt.folds[slot];
      if (!known || known.upTo > ownEnd) known = { state: null, count: 0, upTo: this.startOf(first) };
      if (known.upTo < ownEnd) {
        known = foldUpTo(known, ownEnd, folding);
        attempt.folds = replaced(attempt.folds, slot, known);
      }
      const { state, count } = foldUpTo(known, end, folding);
      return folding.fold.finish(state, count);
    };
  }

  private startOf(variable: number): number {
    const { starts } = this.attempt;
    if (variable < starts.length) return starts[variable];
    return variable <= this.tried ? this.ownEnd : this.end;
  }
}

/** The first variable of a set and the one after its last. On a stream a set is one variable, all, or none. */
function variableRange({ includes }: VariableSet): [number, number] {
  return [Math.max(0, includes.indexOf(true)), includes.lastIndexOf(true) + 1];
}

function replaced(folds: Attempt['folds'], slot: number, folded: Folded): Attempt['folds'] {
  // Most clauses have one aggregate, and this runs for every attempt on every row.
  if (slot === 0 && folds.length <= 1) return [folded];
  const copy = folds.slice();
  copy[slot] = folded;
  return copy;
}

function foldUpTo(
  known: Folded,
  upTo: number,
  { fold, value: valueOf, extra, filter, isDistinct }: Folding,
): Folded {
  if (known.upTo >= upTo) return known;
  let { state, count, seen } = known;
  for (let row = known.upTo; row < upTo; row++) {
    if (filter && filter(row) !== true) continue;
    const value = valueOf(row);
    if (value === null && !fold.keepsNulls) continue;
    if (isDistinct) {
      if (isAmong(keyOf(value), seen)) continue;
      seen = { latest: keyOf(value), earlier: seen };
    }
    state = fold.step(state, value, extra(row));
    count++;
  }
  return { state, count, upTo, seen };
}

function isAmong(key: ValueKey, seen: SeenValues | undefined): boolean {
  for (let link = seen; link; link = link.earlier) if (link.latest === key) return true;
  return false;
}
