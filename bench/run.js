// Times the typical workloads at a million rows, and checks their answers.
import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { readTable, run } from '../dist/lib/index.js';
import { workloads } from './workloads.js';

const REPEATS = 5;
const expected = JSON.parse(readFileSync(new URL('expected.json', import.meta.url), 'utf8'));

function timed(job) {
  const start = performance.now();
  return { value: job(), milliseconds: Math.round(performance.now() - start) };
}

const report = {};
for (const { name, rows, csv, sql } of workloads.filter(({ kind }) => kind === 'typical')) {
  const text = csv(rows);
  const reading = timed(() => readTable(text));
  const runs = Array.from({ length: REPEATS }, () => timed(() => run(sql, { tables: { t: reading.value } })));
  const { checksum } = expected.find((entry) => entry.name === name && entry.rows === rows);
  const isRight = runs.every(({ value }) => isDeepStrictEqual(value.rows, [checksum]));
  if (!isRight) process.exitCode = 1;
  report[name] = {
    'read (ms)': reading.milliseconds,
    'query (ms)': Math.min(...runs.map(({ milliseconds }) => milliseconds)),
    checksum: isRight ? 'right' : 'WRONG',
  };
}
console.table(report);
