import type { RowRange } from '../engine/match/matches.ts';

const STACK_DEPTH = 5;

/** Puts overlapping matches on levels under each other, and counts those that find no room. */
export class Stack {
  private readonly levels: RowRange[][] = Array.from({ length: STACK_DEPTH }, () => []);
  private readonly excess: RowRange[] = [];

  /** The highest level that is free for these rows, or null. Only the part in view matters. */
  place(rows: RowRange, view: RowRange): number | null {
    const from = Math.max(rows.from, view.from);
    const to = Math.min(rows.to, view.to);
    const level = this.levels.findIndex((taken) =>
      taken.every((other) => other.to <= from || to <= other.from),
    );
    (this.levels[level] ?? this.excess).push({ from, to });
    return level < 0 ? null : level;
  }

  /** The matches that found no room, with those that overlap counted together. */
  leftOut(): { rows: RowRange; count: number }[] {
    const groups: { rows: RowRange; count: number }[] = [];
    for (const rows of this.excess.toSorted((a, b) => a.from - b.from)) {
      const last = groups.at(-1);
      if (!last || rows.from >= last.rows.to) groups.push({ rows, count: 1 });
      else
        Object.assign(last, {
          rows: { from: last.rows.from, to: Math.max(last.rows.to, rows.to) },
          count: last.count + 1,
        });
    }
    return groups;
  }
}
