import type { Columns } from '../compile/evaluate.ts';
import type { SortKey } from '../compile/plan.ts';
import type { Column } from '../values/column.ts';
import { compareValues } from '../values/compare.ts';
import type { Work } from '../work.ts';
import { sequence } from './relation.ts';

/** Whether the first row must come after the second. */
type IsAfter = (a: number, b: number) => boolean;

const MOVES_PER_SLICE = 200_000;
/** Stretches of this length are sorted by insertion before any merging. */
const SHORT_RUN = 12;

/** Sorts `rows` in place within each stretch that `bounds` marks. Ties keep their order. */
export function* sortRows(
  rows: Int32Array,
  bounds: ArrayLike<number>,
  input: Columns,
  keys: readonly SortKey[],
): Work<void> {
  if (keys.length === 0) return;
  const ranks: Float64Array[] = [];
  for (const key of keys) ranks.push(yield* ranksOf(input.column(key.column), key));
  const isAfter: IsAfter = (a, b) => {
    for (const rank of ranks) if (rank[a] !== rank[b]) return rank[a] > rank[b];
    return false;
  };
  yield* sortStretches(rows, bounds, isAfter);
}

/** A number for each row that orders the rows as the key does, direction and NULLs included. */
function* ranksOf(column: Column, { isDescending, nullsFirst }: SortKey): Work<Float64Array> {
  const [sign, nullRank] = [isDescending ? -1 : 1, nullsFirst ? -Infinity : Infinity];
  if (column.kind === 'numbers') {
    const ranks = new Float64Array(column.numbers.length);
    for (let row = 0; row < ranks.length; row++)
      ranks[row] = Number.isNaN(column.numbers[row]) ? nullRank : sign * column.numbers[row];
    return ranks;
  }
  const { codes, dictionary } = column;
  const ordered = sequence(1, dictionary.length);
  yield* sortStretches(
    ordered,
    [0, ordered.length],
    (a, b) => compareValues(dictionary[a], dictionary[b]) > 0,
  );
  const rankOfCode = new Float64Array(dictionary.length).fill(nullRank);
  ordered.forEach((code, rank) => (rankOfCode[code] = sign * rank));
  const ranks = new Float64Array(codes.length);
  for (let row = 0; row < ranks.length; row++) ranks[row] = rankOfCode[codes[row]];
  return ranks;
}

/** A merge sort from the bottom up, which costs one pass on rows that are in order already. */
function* sortStretches(rows: Int32Array, bounds: ArrayLike<number>, isAfter: IsAfter): Work<void> {
  const scratch = new Int32Array(rows.length);
  let moves = 0;
  for (let stretch = 0; stretch < bounds.length - 1; stretch++) {
    const [from, to] = [bounds[stretch], bounds[stretch + 1]];
    for (let width = SHORT_RUN; ; width *= 2) {
      for (let start = from; start < to; start += width) {
        const end = Math.min(to, start + width);
        moves +=
          width === SHORT_RUN
            ? insertionSort(rows, start, end, isAfter)
            : merge(rows, scratch, start, start + width / 2, end, isAfter);
        if (moves < MOVES_PER_SLICE) continue;
        moves = 0;
        yield {
          stage: 'sorting',
          fraction:
            (from + (to - from) * Math.min(1, Math.log2(width) / Math.log2(to - from + 1))) / rows.length,
        };
      }
      if (width >= to - from) break;
    }
  }
}

function insertionSort(rows: Int32Array, from: number, to: number, isAfter: IsAfter): number {
  for (let next = from + 1; next < to; next++) {
    const row = rows[next];
    let at = next;
    for (; at > from && isAfter(rows[at - 1], row); at--) rows[at] = rows[at - 1];
    rows[at] = row;
  }
  return to - from;
}

function merge(
  rows: Int32Array,
  scratch: Int32Array,
  from: number,
  middle: number,
  to: number,
  isAfter: IsAfter,
): number {
  if (middle >= to || !isAfter(rows[middle - 1], rows[middle])) return 1;
  for (let i = from; i < middle; i++) scratch[i] = rows[i];
  for (let at = from, left = from, right = middle; left < middle; at++) {
    rows[at] = right < to && isAfter(scratch[left], rows[right]) ? rows[right++] : scratch[left++];
  }
  return to - from;
}
