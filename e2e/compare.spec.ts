import { CARD_TESTING, PAYMENTS, expect, test } from './playground.ts';

const openCompare = (page) => page.getByRole('tab', { name: 'Compare' }).click();

test('greedy and reluctant are compared, stepped together, and swapped', async ({ rowex, page }) => {
  const explanation = page.getByTestId('explanation');
  await rowex.load(PAYMENTS, CARD_TESTING);
  await openCompare(page);
  await expect(explanation).toContainText('They part at row 3');
  await expect(rowex.result.locator('.flagged')).toContainText('300');
  await expect(page.getByTestId('right-result').locator('.flagged')).toContainText('12');
  await expect(rowex.timeline.locator('[data-differs]')).toHaveCount(3);
  await rowex.expectAccessible();

  await rowex.button('Step both from here').click();
  await expect(explanation).toContainText(/Left: Row 3 is T.*Right: Row 3 is B/);
  await rowex.button('Next').click();
  await expect(explanation).toContainText(/Left: Row 4 is T.*Right: The pattern is complete/);

  await page.reload();
  await expect(explanation).toContainText(/Left: Row 4 is T.*Right: The pattern is complete/);
  await rowex.button('Stop stepping').click();
  await expect(rowex.button('Step both from here')).toBeFocused();
  await rowex.button('Swap').click();
  await rowex.expectQuery('(S T+? B)');
  await expect(page.getByTestId('right-result').locator('.flagged')).toContainText('300');

  await rowex.button('Anything').click();
  await page.getByRole('textbox', { name: 'SQL of the right side' }).focus();
  await page.keyboard.type('x');
  await expect(explanation).toContainText('The right side (the second query) fails');
  await expect(rowex.timeline.locator('[data-side=left] [data-match]')).toHaveCount(3);
  await rowex.button('Skip').click();
  await expect(explanation).toContainText('TO NEXT ROW');
  await rowex.button('Anything').click();
  await expect(page.locator('.second-query')).toContainText('xSELECT');
});

test('a partition that differs is a click away, and a side that fails says so', async ({ rowex, page }) => {
  const explanation = page.getByTestId('explanation');
  const rows = (card, amounts) =>
    amounts.map((amount, minute) => `${card},2026-03-02 10:0${minute}:00,${amount}`);
  await rowex.load(
    ['card,ts,amount', ...rows('a', [40, 5, 300]), ...rows('b', [40, 5, 12, 300])].join('\n'),
    CARD_TESTING,
  );
  await openCompare(page);
  await expect(explanation).toContainText(/agree on every row in this partition.*1 of 2 partitions differs/);
  await explanation.getByRole('button', { name: 'card = b' }).click();
  await expect(explanation).toContainText('They part at row 3');

  await rowex.setQuery(CARD_TESTING.replace('PAST LAST ROW', 'TO FIRST S'));
  await expect(explanation).toContainText('Both sides fail');
  await rowex.button('Skip').click();
  await expect(explanation).toContainText('The left side (TO FIRST S) fails');
  await expect(rowex.result).toContainText('TO FIRST S');
  await expect(rowex.result.locator('.side-failure')).toBeVisible();
  await expect(page.getByTestId('right-result')).toContainText('300');
});

test('the right side runs while the left is refused, and can be swapped in', async ({ rowex, page }) => {
  const explanation = page.getByTestId('explanation');
  await rowex.load(PAYMENTS, CARD_TESTING.replace('S T+ B', 'S B T+'));
  await openCompare(page);
  await page.getByRole('radio', { name: 'Flink' }).click();
  await expect(explanation).toContainText('The left side (T+ greedy) fails');
  await page.reload();
  await expect(rowex.timeline.locator('[data-side=right] [data-match]').first()).toBeVisible();
  await expect(page.getByTestId('right-result').locator('tbody tr[aria-rowindex]').first()).toBeVisible();
  await expect(rowex.result.locator('.side-failure')).toBeVisible();
  await rowex.expectAccessible();

  await rowex.button('Swap').click();
  await rowex.expectQuery('(S B T+?)');
  await expect(explanation).toContainText('The right side (T+ greedy) fails');
  await rowex.button('Swap').click();
  await expect(explanation).toContainText('The left side (T+ greedy) fails');
  await rowex.button('Dialect').click();
  await expect(explanation).toContainText('The left side (Flink) fails');
});

test('a second query leaves room for both tracks on a small laptop', async ({ rowex, page }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await openCompare(page);
  await rowex.button('Anything').click();
  await expect(page.getByTestId('explanation')).toContainText('They part');
  await expect(rowex.timeline.locator('[data-side=right] [data-match]').first()).toBeInViewport({ ratio: 1 });
});
