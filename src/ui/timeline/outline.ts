import type { Slot } from '../../explain/timeline.ts';

/**
 * The SVG path through the slots' values, broken where one is missing. As a band it runs along the highs and
 * back along the lows. D3's shapes would do this too, but would take the first download over its budget.
 */
export function outlineOf(
  slots: readonly Slot[],
  xOf: (slot: Slot) => number,
  yOf: (value: number) => number,
  isBand: boolean,
): string {
  const stretches: Slot[][] = [[]];
  for (const slot of slots) {
    if (Number.isNaN(slot.low)) stretches.push([]);
    else stretches.at(-1)!.push(slot);
  }
  const along = (stretch: Slot[], edge: 'low' | 'high'): string =>
    stretch.map((slot) => `${xOf(slot).toFixed(1)},${yOf(slot[edge]).toFixed(1)}`).join('L');
  return stretches
    .filter(({ length }) => length > 0)
    .map((stretch) =>
      isBand
        ? `M${along(stretch, 'high')}L${along(stretch.toReversed(), 'low')}Z`
        : `M${along(stretch, 'low')}`,
    )
    .join('');
}
