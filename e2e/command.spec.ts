import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { CARD_TESTING, PAYMENTS, expect, test } from './playground.ts';

const FILES = {
  'cards.sql': CARD_TESTING,
  'payments.csv': PAYMENTS,
  'wrong.sql': 'SELECT nope FROM payments',
  'other.csv': 'HIT,card,probes\n25.0,4417,1\n12,4417,3\n45,4417,2\n',
  'each.sql': `SELECT * FROM t MATCH_RECOGNIZE (ORDER BY ts MEASURES A.v AS n PATTERN (A) DEFINE A AS v > 0)`,
  'late.csv': 'ts,v\n2026-03-02 10:00:30,1\n2026-03-02 10:00:00,2\n',
};

/** Runs the built command in a folder that holds the files. */
function command(line, input = '') {
  const cwd = test.info().outputPath();
  mkdirSync(cwd, { recursive: true });
  for (const [name, text] of Object.entries(FILES)) writeFileSync(resolve(cwd, name), text);
  const words = [resolve('dist/lib/cli/main.js'), ...line.split(' ')];
  const { status, stdout, stderr } = spawnSync(process.execPath, words, { cwd, input, encoding: 'utf8' });
  return { status, stdout, stderr };
}

test('run prints rows, and its exit status tells what went wrong', () => {
  expect(command('run cards.sql - --format csv', PAYMENTS)).toEqual({
    status: 0,
    stdout: 'card,probes,hit\n4417,3,300\n4417,2,45\n4417,1,25\n',
    stderr: '',
  });
  expect(command('run wrong.sql payments.csv')).toMatchObject({ status: 1, stdout: '' });
  for (const line of ['lnik', 'run cards.sql --delay soon', 'link cards.sql --base here', 'run - --expect -'])
    expect(command(line), line).toMatchObject({ status: 2, stdout: '' });
});

test('--expect passes on the same rows, and lists those that differ', () => {
  for (const format of ['csv', 'json', 'table', 'markdown']) {
    const { stdout } = command(`run cards.sql payments.csv --format ${format}`);
    expect(command('run cards.sql payments.csv --expect -', stdout)).toMatchObject({ status: 0, stderr: '' });
  }
  const { status, stderr } = command('run cards.sql payments.csv --expect other.csv');
  expect(status).toBe(1);
  expect(stderr).toMatch(/1 row missing, 1 row extra[^]*Missing[^]* 12\.0 [^]*Extra[^]* 300\n$/);
  expect(command('run cards.sql payments.csv --expect -', 'card\n4417')).toMatchObject({
    status: 1,
    stderr: '<stdin>: error: The expected rows have no column `probes`, `hit`.\n',
  });
});

test('--delay decides which rows are late, and warnings go to standard error', () => {
  const line = 'run each.sql late.csv --dialect flink --format csv --delay';
  expect(command(`${line} 60`)).toEqual({ status: 0, stdout: 'n\n2\n1\n', stderr: '' });
  expect(command(`${line} 0`)).toEqual({
    status: 0,
    stdout: 'n\n1\n',
    stderr: expect.stringMatching(/^each\.sql:1:\d+: warning: 1 row was dropped as late/),
  });
});

test('link prints a short link that the page opens', async ({ rowex, page, baseURL }) => {
  const { status, stdout, stderr } = command(`link cards.sql payments.csv --base ${baseURL}`);
  expect(status).toBe(0);
  expect(stdout.length).toBeLessThan(700);
  expect(stderr).toMatch(/data is in the link[^]*only on this machine/);
  await page.goto(stdout.trim());
  await rowex.expectResult(['4417|3|300', '4417|2|45', '4417|1|25']);
});
