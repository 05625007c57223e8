import { readTable } from '../dist/lib/index.js';
import { print, query, rounded, takeTurns } from './measure.js';

const ROWS = 500_000;
const ROWS_PER_KEY = 5;

/** Ids in a scrambled order. Five neighbouring ids share a `k`. */
function table(rows) {
  const ids = Array.from({ length: rows }, (_, row) => (row * 7919) % rows);
  return readTable(['id,k', ...ids.map((id) => `${id},key${Math.floor(id / ROWS_PER_KEY)}`)].join('\n'));
}

/** For each, a query that gives one number, and that number for a table of n rows. */
const OPERATORS = {
  'join on equal keys': ['SELECT COUNT(*) FROM t AS a JOIN t AS b ON a.k = b.k', (n) => n * ROWS_PER_KEY],
  'GROUP BY': [
    'SELECT COUNT(*) FROM (SELECT k, SUM(id) AS s FROM t GROUP BY k) AS g',
    (n) => n / ROWS_PER_KEY,
  ],
  'LAG in small partitions': [
    'SELECT SUM(step) FROM (SELECT id - LAG(id) OVER (PARTITION BY k ORDER BY id) AS step FROM t) AS w',
    (n) => n - n / ROWS_PER_KEY,
  ],
  'running SUM': [
    'SELECT MAX(total) FROM (SELECT SUM(id) OVER (ORDER BY id) AS total FROM t) AS w',
    (n) => (n * (n - 1)) / 2,
  ],
  'MIN over all later rows': [
    `SELECT SUM(least) FROM (SELECT MIN(id) OVER
      (ORDER BY id ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) AS least FROM t) AS w`,
    (n) => (n * (n - 1)) / 2,
  ],
};

export default async function scaling() {
  const tables = [ROWS, ROWS / 10].map(table);
  const report = {};
  for (const [name, [sql, answerFor]] of Object.entries(OPERATORS)) {
    const [whole, tenth] = await takeTurns(...tables.map((t) => query(sql, t, [answerFor(t.rowCount)])));
    report[name] = { 'Rowex (ms)': rounded(whole, 0), 'growth for 10x rows': rounded(whole / tenth, 1) };
  }
  print('Other operators at 500,000 rows. Goal: a growth far below the 100 of quadratic work.', report);
}
