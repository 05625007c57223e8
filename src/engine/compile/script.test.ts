import { expect, test } from 'vitest';
import { run } from '../../index.ts';
import { failure, series } from '../../testing/queries.ts';

test.each([
  [
    'a view sees rows inserted after it',
    'CREATE TABLE t (a INT); CREATE VIEW v AS SELECT a + 1 FROM t; INSERT INTO t VALUES (1); SELECT * FROM v',
    [[2]],
  ],
  [
    'a table made from a query does not',
    'CREATE TABLE t (a INT); CREATE TABLE u AS SELECT * FROM t; INSERT INTO t VALUES (1); SELECT * FROM u',
    [],
  ],
  [
    'INSERT fills what it leaves out',
    "CREATE TABLE t (a INT NOT NULL DEFAULT 7, b TEXT, c DATE, PRIMARY KEY (a)); INSERT INTO t (c) VALUES ('2024-01-02'); SELECT * FROM t",
    [[7, null, '2024-01-02']],
  ],
  [
    'INSERT can read its own table',
    'CREATE TABLE t AS VALUES 1; INSERT INTO t SELECT column1 + 1 FROM t; SELECT * FROM t',
    [[1], [2]],
  ],
  [
    'UNION removes repeats, and UNION ALL keeps them',
    'SELECT 1 UNION SELECT 1 UNION ALL SELECT 1.0',
    [[1], [1]],
  ],
  [
    'ORDER BY prefers an alias, and can use what is not selected',
    `${series([1, 2, 1])}SELECT -id AS id FROM t ORDER BY v, id`,
    [[-3], [-1], [-2]],
  ],
  [
    'NULLs come last either way',
    `${series([1, null, 2])}SELECT v FROM t ORDER BY v DESC`,
    [[2], [1], [null]],
  ],
  [
    'GROUP BY takes expressions and positions',
    `${series([1, 2, 3])}SELECT MOD(v, 2), SUM(v) FROM t GROUP BY 1 HAVING MOD(v,2) = 1`,
    [[1, 4]],
  ],
  ['an aggregate of no rows gives a row', `${series([])}SELECT COUNT(*), SUM(v) FROM t`, [[0, null]]],
  [
    'OFFSET and FETCH',
    `${series([1, 2, 3])}SELECT v FROM t ORDER BY v OFFSET 1 ROW FETCH FIRST 1 ROW ONLY`,
    [[2]],
  ],
  [
    'subqueries in expressions',
    `${series([1, 2, 3])}SELECT v FROM t WHERE v > (SELECT AVG(v) FROM t) OR v IN (SELECT 1.0)`,
    [[1], [3]],
  ],
  [
    'a subquery in DEFINE',
    `${series([1, 2, 3])}SELECT * FROM t MATCH_RECOGNIZE (MEASURES v AS top PATTERN (A) DEFINE A AS v = (SELECT MAX(v) FROM t))`,
    [[3]],
  ],
  [
    'expressions as keys of the clause',
    `${series([1, 2, 3])}SELECT * FROM t MATCH_RECOGNIZE (PARTITION BY MOD(v, 2) ORDER BY -v MEASURES ARRAY_AGG(v) vs PATTERN (A+) DEFINE A AS TRUE)`,
    [
      [1, [3, 1]],
      [0, [2]],
    ],
  ],
])('%s', (_, sql, rows) => {
  expect(run(sql).rows).toEqual(rows);
});

test('sorting is stable and right on a long, shuffled table', () => {
  const values = Array.from({ length: 1000 }, (_, i) => (i * 7919) % 101);
  const expected = values.map((v, i) => [v, i + 1]).sort((a, b) => a[0] - b[0]);
  expect(run(`${series(values)}SELECT v, id FROM t ORDER BY v`).rows).toEqual(expected);
});

test.each([
  ['SELECT * FROM tt', 'UNKNOWN_TABLE'],
  ['SELECT id, COUNT(*) FROM t GROUP BY v', 'NOT_GROUPED'],
  ['SELECT 1 FROM t WHERE SUM(v) > 1', 'MISPLACED_AGGREGATE'],
  ['SELECT 1, 2 UNION ALL SELECT 1', 'COLUMN_COUNT'],
  ['INSERT INTO t VALUES (1); SELECT 1', 'COLUMN_COUNT'],
  ['DROP TABLE t; SELECT * FROM t', 'UNKNOWN_TABLE'],
  ['-- nothing', 'NO_QUERY'],
])('%s is refused', (sql, code) => {
  expect(failure(series([1]) + sql)).toMatchObject({ phase: 'compile', code });
});
