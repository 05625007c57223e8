import { readFileSync } from 'node:fs';
import { CARD_TESTING, PAYMENTS, Playground, expect, paste, test } from './playground.ts';

const HITS = ['4417|3|300', '4417|2|45', '4417|1|25'];

const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

async function share(rowex) {
  await rowex.button('Share').click();
  await expect(rowex.page.getByText('Link copied')).toBeVisible();
  return clipboard(rowex.page);
}

async function downloaded(rowex, name) {
  const [download] = await Promise.all([rowex.page.waitForEvent('download'), rowex.button(name).click()]);
  return readFileSync(await download.path());
}

function drop(target, name, text) {
  return target.evaluate(
    (element, [fileName, contents]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([contents], fileName));
      element.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, text],
  );
}

test('Share copies a short link, and gives Markdown, an image and a file', async ({ rowex, page }) => {
  await rowex.load(PAYMENTS, CARD_TESTING);
  await rowex.expectResult(HITS);
  const link = await share(rowex);
  expect(link.length).toBeLessThan(700);
  await expect(page.getByRole('dialog')).toContainText(/data is in the link.*opens only on this computer/);
  await rowex.expectAccessible();

  await rowex.button('Copy as Markdown').click();
  await expect(page.getByText('Markdown copied')).toBeVisible();
  const markdown = await clipboard(page);
  for (const part of [
    CARD_TESTING,
    '| 4417 | 2026-03-02 10:04:00 | 300 |',
    '| 4417 | 3 | 300 |',
    `(${link})`,
  ])
    expect(markdown).toContain(part);

  const png = await downloaded(rowex, 'Save the timeline as an image');
  const colours = await page.evaluate(async (base64) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
    await image.decode();
    const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
    canvas.drawImage(image, 0, 0);
    return [...new Set(new Uint32Array(canvas.getImageData(0, 0, image.width, image.height).data.buffer))];
  }, png.toString('base64'));
  // Those of S, T and B, with the bytes in reverse.
  expect(colours).toEqual(expect.arrayContaining([0xffcc587a, 0xff8a7c0a, 0xff005ab8]));

  const file = (await downloaded(rowex, 'Save as a workspace file')).toString();
  for (const [target, name] of [
    [rowex.data, 'payments.rowex'],
    [page.getByRole('banner'), 'renamed.json'],
  ]) {
    await rowex.setQuery('SELECT 1 AS one');
    await rowex.expectResult(['1']);
    await drop(target, name, file);
    await rowex.expectResult(HITS);
  }
});

test('a link opens the same view, step and result in a fresh browser', async ({ rowex, page, browser }) => {
  await rowex.load(PAYMENTS, CARD_TESTING);
  await page.getByRole('tab', { name: 'Step' }).click();
  const explanation = page.getByTestId('explanation');
  await expect(explanation).not.toBeEmpty();
  for (let step = 0; step < 3; step++) {
    const before = await explanation.textContent();
    await rowex.button('Next').click();
    await expect(explanation).not.toHaveText(before);
  }
  const sentence = await explanation.textContent();
  const link = await share(rowex);

  const context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'] });
  const other = new Playground(await context.newPage());
  await other.page.goto(link);
  await expect(other.page.getByRole('tab', { name: 'Step' })).toHaveAttribute('aria-selected', 'true');
  await expect(other.page.getByTestId('explanation')).toHaveText(sentence);
  await other.expectResult(HITS);
  expect(other.page.url()).not.toContain('#');

  await other.setQuery('SELECT 2 AS two');
  await other.page.reload();
  await other.expectResult(['2']);
  await context.close();
});

test('a pasted link of any origin opens, and a bad one leaves the work alone', async ({ rowex, page }) => {
  const markup = '<img src=x onerror=alert(1)>';
  await rowex.load(`${markup},n\n${markup},1`, 'SELECT * FROM t');
  const link = (await share(rowex)).replace(/^[^#]*/, 'https://elsewhere.example/rowex/');
  for (const target of [rowex.editor, rowex.data]) {
    await rowex.load(PAYMENTS, CARD_TESTING);
    await rowex.expectResult(HITS);
    await target.focus();
    await paste(target, link);
    await rowex.expectResult([`${markup}|1`]);
  }
  await expect(page.locator('img')).toHaveCount(0);
  await expect(rowex.button('Undo in the data')).toBeDisabled();

  await paste(rowex.data, link.slice(0, -20));
  await expect(page.getByRole('alert').filter({ hasText: 'cut short or damaged' })).toBeVisible();
  await page.goto('about:blank');
  await page.goto('/#share/2/abc');
  await expect(page.getByRole('alert').filter({ hasText: 'newer Rowex' })).toBeVisible();
  await rowex.expectResult([`${markup}|1`]);
  await rowex.expectAccessible();
});

test('a link that is too long is not copied, and less can be sent', async ({ rowex, page }) => {
  const others = Array.from(
    { length: 4000 },
    (_, i) => `${5000 + i},2026-03-02 10:00:00,${(i * i) % 99_991}`,
  );
  await rowex.load([PAYMENTS, ...others].join('\n'), CARD_TESTING);
  await rowex.expectResult(HITS);
  await page.evaluate(() => navigator.clipboard.writeText('untouched'));
  await rowex.button('Share').click();
  await expect(page.getByText('too long to travel')).toBeVisible();
  expect(await clipboard(page)).toBe('untouched');

  await page.getByRole('button', { name: 'this partition only' }).click();
  await expect(page.getByText('Other rows and the expected rows are left out')).toBeVisible();
  const partition = await clipboard(page);
  await rowex.button('Link to the query alone').click();
  await expect(page.getByText('but no rows')).toBeVisible();
  await page.goto(await clipboard(page));
  await expect(rowex.data).toContainText('column names but no rows');
  await page.goto(partition);
  await expect(rowex.data).toContainText('12 rows');
  await rowex.expectResult(HITS);
});
