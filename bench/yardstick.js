// Native DuckDB on one thread, doing a single LAG over the partitions of a workload.
import { execSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const folder = new URL('.', import.meta.url);
if (!existsSync(new URL('node_modules/@duckdb/node-api', folder))) {
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { cwd: folder, stdio: 'inherit' });
}
const { DuckDBInstance } = await import('@duckdb/node-api');
const connection = await (await DuckDBInstance.create(':memory:', { threads: '1' })).connect();

/** Loads the workload's table in place of the last one, and gives the job to time. */
export async function loadYardstick({ yardstick, csv, rows }, text = csv(rows)) {
  const scratch = mkdtempSync(join(tmpdir(), 'rowex-bench-'));
  const file = join(scratch, 't.csv');
  try {
    writeFileSync(file, text);
    await connection.run('CREATE OR REPLACE TABLE t AS SELECT * FROM read_csv($1)', [file]);
  } finally {
    rmSync(scratch, { recursive: true });
  }
  return () => connection.runAndReadAll(yardstick);
}
