import type { VariableSet } from '../compile/plan.ts';
import { keyOf, type ValueKey } from '../values/compare.ts';
import type { Value } from '../values/types.ts';
import type { Folding } from './match-so-far.ts';
import { variableOf } from './matches.ts';

/**
 * Something that is kept for every prefix of a match, so that no condition has to scan it.
 * A track catches up only when it is asked.
 */
export interface Track {
  /** How many rows of the match it is up to date with. */
  known: number;
}

/** Which rows of the match belong to a set of variables. */
export class SetTrack implements Track {
  known = 0;
  /** The set's rows in order, counted from the start of the match. */
  readonly positions: number[] = [];
  /** `counts[n]` is how many of the first n rows are in the set. */
  private readonly counts: number[] = [0];
  private readonly labels: Int32Array;
  private readonly includes: readonly boolean[];

  constructor(labels: Int32Array, { includes }: VariableSet) {
    this.labels = labels;
    this.includes = includes;
  }

  countAmong(length: number): number {
    if (length <= 0) return 0;
    for (; this.known < length; this.known++) {
      let count = this.counts[this.known];
      if (this.includes[variableOf(this.labels[this.known])]) this.positions[count++] = this.known;
      this.counts[this.known + 1] = count;
    }
    return this.counts[length];
  }
}

interface Labelled {
  readonly start: number;
  readonly labels: Int32Array;
}

/** The state of an aggregate after each row of the match. */
export class AggregateTrack implements Track {
  known = 0;
  /** By the number of rows seen: the fold's state, and how many values went into it. */
  readonly states: Value[] = [null];
  readonly counts: number[] = [0];
  readonly folding: Folding;
  private readonly match: Labelled;
  private readonly includes: readonly boolean[];
  /** For DISTINCT: the values that went in, in order, and where each was last put in that list. */
  private readonly folded: ValueKey[] = [];
  private readonly places = new Map<ValueKey, number>();

  constructor(match: Labelled, { includes }: VariableSet, folding: Folding) {
    this.match = match;
    this.includes = includes;
    this.folding = folding;
  }

  resultAmong(length: number): Value {
    this.catchUp(length);
    return this.folding.fold.finish(this.states[length], this.counts[length]);
  }

  catchUp(length: number): void {
    const { fold, value: valueOf, extra, filter, isDistinct } = this.folding;
    for (; this.known < length; this.known++) {
      const row = this.match.start + this.known;
      let state = this.states[this.known];
      let count = this.counts[this.known];
      if (this.includes[variableOf(this.match.labels[this.known])] && (!filter || filter(row) === true)) {
        const value = valueOf(row);
        if ((value !== null || fold.keepsNulls) && (!isDistinct || this.isNew(keyOf(value), count))) {
          state = fold.step(state, value, extra(row));
          count++;
        }
      }
      this.states[this.known + 1] = state;
      this.counts[this.known + 1] = count;
    }
  }

  private isNew(key: ValueKey, count: number): boolean {
    const place = this.places.get(key) ?? count;
    if (place < count && Object.is(this.folded[place], key)) return false;
    this.folded[count] = key;
    this.places.set(key, count);
    return true;
  }
}
