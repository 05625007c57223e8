import type { Mapping } from '../../engine/match/mapping.ts';
import type { RowRange } from '../../engine/match/matches.ts';
import { formatCount } from '../../engine/wording.ts';

const MOST_RANGES = 50;
const MOST_NAMED = 4;

/** The first stretches of mapped rows before `end` whose variable is included, counted in the partition. */
export function rangesOf(mapping: Mapping, includes: readonly boolean[], end: number): RowRange[] {
  const ranges: { from: number; to: number }[] = [];
  const first = mapping.partition.from;
  for (let row = mapping.start; row < end && ranges.length <= MOST_RANGES; row++) {
    if (!includes[mapping.variableAt(row)]) continue;
    const last = ranges.at(-1);
    if (last?.to === row - first) last.to++;
    else ranges.push({ from: row - first, to: row - first + 1 });
  }
  return ranges;
}

/** `2–4, 7`, or with a noun `rows 2–4, 7`. */
export function rangesText(ranges: readonly RowRange[], noun?: string): string {
  const named = ranges
    .slice(0, MOST_NAMED)
    .map(({ from, to }) =>
      to - from === 1 ? formatCount(to) : `${formatCount(from + 1)}–${formatCount(to)}`,
    );
  const list = `${named.join(', ')}${ranges.length > MOST_NAMED ? ', …' : ''}`;
  const isOne = ranges.length === 1 && ranges[0].to - ranges[0].from === 1;
  return noun ? `${noun}${isOne ? '' : 's'} ${list}` : list;
}
