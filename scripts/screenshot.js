// Takes the README's picture from the built page: `npm run build && node scripts/screenshot.js`.
import { chromium } from '@playwright/test';
import { preview } from 'vite';
import { launchOptions } from './browser.js';

const server = await preview();
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
await page.goto(server.resolvedUrls.local[0]);
await page.locator('.view-lines .sql-variable').first().waitFor();
await page.screenshot({ path: 'docs/screenshot.png' });
await browser.close();
await server.close();
