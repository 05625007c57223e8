import type { Clause } from '../compile/plan.ts';
import type { Budget } from './budget.ts';
import { FailureBits } from './failure-bits.ts';
import { historyKey, historyOf, type HistoryKey } from './history.ts';
import type { Mapping } from './mapping.ts';

/** Keeps the matcher from going a way that is known to fail, which is what would make it exponential. */
export interface FailureMemory {
  /** Before each attempt. Failures on rows from `stillValidFrom` on may be kept for it. */
  restart(start: number, stillValidFrom: number): void;
  /** Notes that the matcher is at a choice, and tells whether an equal path has been there. */
  revisits(choice: number, row: number): boolean;
}

const WORDS_PER_UNIT = 16;

/** Call once the conditions have been built on `mapping`. */
export function failureMemory(
  clause: Clause,
  choices: number,
  mapping: Mapping,
  budget: Budget,
): FailureMemory {
  const history = historyOf(clause);
  if (history === 'labels') return new KeyedFailures(historyKey(clause, mapping), choices, budget);
  const bits = new FailureBits(choices, mapping.labels.length);
  return {
    revisits: (choice, row) => bits.revisits(choice, row),
    restart: (start, stillValidFrom) => {
      budget.fuel -= Math.floor(
        bits.restart(start, history === 'none' ? stillValidFrom : Infinity) / WORDS_PER_UNIT,
      );
    },
  };
}

const MOST_KEYS = 500_000;
const KEY_COST = 60;

/** For conditions that read earlier labels. Keys are slow, so they start only once an attempt repeats itself. */
class KeyedFailures implements FailureMemory {
  private readonly seen = new Set<string>();
  private readonly keyAt: HistoryKey;
  private readonly choices: number;
  private readonly budget: Budget;
  private start = 0;
  private furthest = 0;
  private visits = 0;

  constructor(keyAt: HistoryKey, choices: number, budget: Budget) {
    this.keyAt = keyAt;
    this.choices = choices;
    this.budget = budget;
  }

  restart(start: number): void {
    if (this.seen.size > 0) this.seen.clear();
    this.start = this.furthest = start;
    this.visits = 0;
  }

  revisits(choice: number, row: number): boolean {
    if (row > this.furthest) this.furthest = row;
    const places = (this.furthest - this.start + 1) * Math.min(this.choices, 64);
    if (++this.visits <= 2 * places) return false;
    const history = this.keyAt(row);
    this.budget.fuel -= KEY_COST + (history?.length ?? 0);
    if (history === null) return false;
    if (this.seen.size === MOST_KEYS) this.seen.clear();
    const { size } = this.seen;
    return this.seen.add(`${choice},${row};${history}`).size === size;
  }
}
