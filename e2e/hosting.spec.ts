import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from '@playwright/test';
import sirv from 'sirv';
import { CARD_TESTING, PAYMENTS, Playground } from './playground.ts';

const PATH = '/some/one/rowex/';

test('the page works from a sub-path of a plain static host', async ({ page }) => {
  const serveFile = sirv('dist/page');
  const server = createServer((request, response) => {
    if (!request.url.startsWith(PATH)) return void response.writeHead(404).end();
    request.url = request.url.slice(PATH.length - 1);
    serveFile(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const base = `http://127.0.0.1:${server.address().port}${PATH}`;
  const faults = [];
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('response', (response) => response.ok() || faults.push(response.url()));
  try {
    await page.goto(base);
    await expect(page).toHaveTitle(/Rowex/);
    await expect(page.locator('meta[property="og:description"]')).toHaveAttribute('content', /rows/);
    const icon = await page.locator('link[rel=icon]').evaluate((link) => link.href);
    expect((await page.request.get(icon)).headers()['content-type']).toBe('image/svg+xml');

    // The editor, the worker and what each of them loads on demand.
    const rowex = new Playground(page);
    await rowex.load(PAYMENTS, CARD_TESTING);
    await rowex.expectResult(['4417|3|300', '4417|2|45', '4417|1|25']);
    await page.getByRole('tab', { name: 'Engines' }).click();
    await expect(page.locator('[data-engine]')).toHaveCount(6);
    await rowex.button('Share').click();
    const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
    expect(link.split('#')[0]).toBe(base);
    expect(faults).toEqual([]);
  } finally {
    server.close();
    server.closeAllConnections();
  }
});
