import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HEADER_HEIGHT, ROW_HEIGHT, rowWindow, scrollTopShowing } from './window.ts';

test('any row of a table of any length can be scrolled into view', () => {
  const property = fc.property(
    fc.integer({ min: 1, max: 20_000_000 }),
    fc.double({ min: 0, max: 1, noNaN: true }),
    (rowCount, share) => {
      const [row, height] = [Math.round(share * (rowCount - 1)), 400];
      const scrollTop = scrollTopShowing(row, rowCount, 0, height);
      const { from, to, above } = rowWindow(rowCount, scrollTop, height);
      const top = HEADER_HEIGHT + above + (row - from) * ROW_HEIGHT - scrollTop;
      expect(row >= from && row < to).toBe(true);
      expect(to - from).toBeLessThan(30);
      expect(top).toBeGreaterThanOrEqual(HEADER_HEIGHT - 1);
      expect(top + ROW_HEIGHT).toBeLessThanOrEqual(height + 1);
    },
  );
  fc.assert(property, { seed: 3, numRuns: 500 });
});
