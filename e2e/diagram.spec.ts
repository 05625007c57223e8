import { CARD_TESTING, PAYMENTS, expect, test } from './playground.ts';

test('the diagram follows the query, holds still while that is broken, and links to the other panes', async ({
  rowex,
  page,
}) => {
  const panel = page.getByRole('region', { name: 'Pattern' });
  const { height } = await panel.boundingBox();
  await rowex.load(PAYMENTS, CARD_TESTING.replace('T AS amount < 20', 'T AS (amount < 20) AND (amount > 0)'));
  await expect(panel).toContainText('any row as S, then as many T as possible (at least one), then B');
  await expect(panel.locator('.station > text:not(.name)')).toHaveText([
    'any row',
    '(amount < 20) AND (amount…',
    'amount >= 10',
  ]);

  await panel.locator('.station .name').last().hover();
  await expect(page.locator('.sql-pointed')).toHaveCount(1);
  await expect(page.locator('.sql-lit')).toHaveCount(3);
  await rowex.row(2).hover();
  await expect(panel.locator('.station.lit .name')).toHaveText('T');
  await expect(page.locator('.sql-pointed')).toHaveCount(0);

  await rowex.setQuery(CARD_TESTING.replace('S T+ B', 'S (T+? | X | Y | Z) B'));
  await expect(panel.locator('.reluctant text')).toHaveText('1 or more, reluctant');
  await rowex.expectAccessible();
  await rowex.setQuery(CARD_TESTING.replace('S T+ B', 'S (T+'));
  await expect(panel.locator('.stale .station')).toHaveCount(6);
  await rowex.setQuery(CARD_TESTING.replace('S T+ B', 'S T B '.repeat(500)));
  await expect(panel.locator('.sign')).toContainText('1,201 more');
  expect((await panel.boundingBox()).height).toBe(height);
});

test('the diagram and the editor follow the steps', async ({ rowex, page }) => {
  await rowex.load(PAYMENTS, CARD_TESTING);
  await rowex.expectResult(['4417|3|300', '4417|2|45', '4417|1|25']);
  await page.getByRole('tab', { name: 'Step' }).click();
  await rowex.button('Next').click();
  await expect(page.locator('.station.current .name')).toHaveText('S');
  await rowex.button('Next').click();
  await expect(page.locator('.station.current .name')).toHaveText('T');
  await expect(page.locator('.sql-step')).toHaveCount(2);
});

test.describe('on a low screen', () => {
  test.use({ viewport: { width: 1366, height: 768 } });

  test('the diagram starts folded, which leaves the editor twelve lines', async ({ rowex, page }) => {
    await expect(rowex.button('Pattern')).toHaveAttribute('aria-expanded', 'false');
    await rowex.expectQuery('PATTERN');
    expect((await page.locator('.editor').boundingBox()).height).toBeGreaterThan(12 * 22 + 10);
    await rowex.button('Pattern').press('Enter');
    await expect(page.locator('.station .name')).toHaveText(['TOP', 'DOWN', 'UP']);
  });
});
