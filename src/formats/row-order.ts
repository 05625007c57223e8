export type Reordering =
  | { readonly kind: 'move'; readonly from: number; readonly to: number }
  | { readonly kind: 'shuffle'; readonly seed: number };

/** A network delays a row past a few others, not past the whole table. */
const FURTHEST_SLIP = 4;

/** For each place, the row that is to stand there. */
export function orderOf(reordering: Reordering, rowCount: number): number[] {
  const rows = Array.from({ length: rowCount }, (_, row) => row);
  if (reordering.kind === 'move') {
    const moved = rows.splice(reordering.from, 1);
    return rows.toSpliced(Math.max(0, reordering.to), 0, ...moved);
  }
  let state = reordering.seed;
  const places = rows.map((row) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return row + (FURTHEST_SLIP * state) / 2 ** 32;
  });
  return rows.sort((a, b) => places[a] - places[b]);
}
