import type { Work } from '../work.ts';

const MOVES_PER_SLICE = 100_000;
/** Stretches of this length are sorted by insertion before any merging. */
const SHORT_RUN = 16;

/**
 * A stable merge sort from the bottom up, which costs one pass on rows that are in order already.
 * Each row's rank moves along with it, so that most comparisons read neighbouring memory.
 */
export class MergeSort {
  private readonly rows: Int32Array;
  private readonly ranks: Float64Array;
  private readonly breakTie: (a: number, b: number) => boolean;
  private spareRows = new Int32Array(0);
  private spareRanks = new Float64Array(0);

  /** `ranks[i]` belongs to `rows[i]`. Of two rows with one rank, `breakTie` says if the first must come after. */
  constructor(rows: Int32Array, ranks: Float64Array, breakTie: (a: number, b: number) => boolean) {
    this.rows = rows;
    this.ranks = ranks;
    this.breakTie = breakTie;
  }

  /** Sorts within each stretch that `bounds` marks. */
  *sort(bounds: ArrayLike<number>): Work<void> {
    let moves = 0;
    for (let stretch = 0; stretch < bounds.length - 1; stretch++) {
      const from = bounds[stretch];
      const to = bounds[stretch + 1];
      for (let width = SHORT_RUN; ; width *= 2) {
        for (let start = from; start < to; start += width) {
          const end = Math.min(to, start + width);
          moves += width === SHORT_RUN ? this.insert(start, end) : this.merge(start, start + width / 2, end);
          if (moves < MOVES_PER_SLICE) continue;
          moves = 0;
          const share = Math.min(1, Math.log2(width) / Math.log2(to - from + 1));
          yield { stage: 'sorting', fraction: (from + (to - from) * share) / this.rows.length };
        }
        if (width >= to - from) break;
      }
    }
  }

  private insert(from: number, to: number): number {
    const { rows, ranks, breakTie } = this;
    for (let next = from + 1; next < to; next++) {
      const row = rows[next];
      const rank = ranks[next];
      let at = next;
      for (; at > from; at--) {
        const before = ranks[at - 1];
        if (before < rank || (before === rank && !breakTie(rows[at - 1], row))) break;
        rows[at] = rows[at - 1];
        ranks[at] = before;
      }
      rows[at] = row;
      ranks[at] = rank;
    }
    return to - from;
  }

  private merge(from: number, middle: number, to: number): number {
    const { rows, ranks, breakTie } = this;
    if (middle >= to || ranks[middle - 1] < ranks[middle]) return 1;
    if (ranks[middle - 1] === ranks[middle] && !breakTie(rows[middle - 1], rows[middle])) return 1;
    const length = middle - from;
    if (this.spareRows.length < length) {
      this.spareRows = new Int32Array(length);
      this.spareRanks = new Float64Array(length);
    }
    const { spareRows, spareRanks } = this;
    for (let i = 0; i < length; i++) {
      spareRows[i] = rows[from + i];
      spareRanks[i] = ranks[from + i];
    }
    for (let at = from, left = 0, right = middle; left < length; at++) {
      const rank = spareRanks[left];
      const takesRight =
        right < to &&
        (rank > ranks[right] || (rank === ranks[right] && breakTie(spareRows[left], rows[right])));
      ranks[at] = takesRight ? ranks[right] : rank;
      rows[at] = takesRight ? rows[right++] : spareRows[left++];
    }
    return to - from;
  }
}
