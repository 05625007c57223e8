import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CONTENT_SECURITY_POLICY } from './content-security-policy.ts';
import { servePage } from './page-server.ts';

test('serves only the page, on loopback, with its policy', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'rowex-'));
  mkdirSync(join(folder, 'page'));
  writeFileSync(join(folder, 'page', 'index.html'), 'hello');
  writeFileSync(join(folder, 'beside.txt'), 'private');
  const server = await servePage(join(folder, 'page'), 0);
  onTestFinished(() => {
    server.close();
    rmSync(folder, { recursive: true });
  });
  const { address, port } = server.address();
  expect(address).toBe('127.0.0.1');

  const page = await fetch(`http://${address}:${port}/`);
  expect(await page.text()).toBe('hello');
  expect(page.headers.get('content-security-policy')).toBe(CONTENT_SECURITY_POLICY);
  expect((await fetch(`http://${address}:${port}/..%2fbeside.txt`)).status).toBe(404);
});
