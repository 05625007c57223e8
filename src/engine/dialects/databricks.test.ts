import { expect, test } from 'vitest';
import { run } from '../../index.ts';
import { failure, matchQuery } from '../../testing/queries.ts';

const options = { dialect: 'databricks' };
const COUNT = 'MEASURES COUNT(*) AS n';

test('takes the spellings of Databricks', () => {
  const sql = `CREATE OR REPLACE TEMP VIEW t AS SELECT * FROM VALUES
      (TIMESTAMP '2024-05-01 08:00:00'), (TIMESTAMP '2024-05-01 08:30:00'), (TIMESTAMP '2024-05-01 09:01:00') AS x(ts);
    SELECT * FROM t MATCH_RECOGNIZE (ORDER BY ts ${COUNT} PATTERN (s \`c\`*) DEFINE C AS ts <= PREV(ts) + INTERVAL 30 MINUTE)`;
  expect(run(sql, options).rows).toEqual([[2], [1]]);
});

test('an empty match gives no row and takes no number', () => {
  const sql = matchQuery(
    [0, 1, 0, 1],
    'MEASURES MATCH_NUMBER() AS m, LAST(id) AS l PATTERN (A*) DEFINE A AS v = 1',
  );
  expect(run(sql, options).rows).toEqual([
    [1, 2],
    [2, 4],
  ]);
  expect(run(sql).rows).toHaveLength(4);
});

test.each([
  ['EMPTY_MEASURES', matchQuery([1], 'PATTERN (A) DEFINE A AS TRUE')],
  ['MEASURES_MUST_BE_ALIASED', matchQuery([1], 'MEASURES COUNT(*) n PATTERN (A) DEFINE A AS TRUE')],
  [
    'PARTITION_BY_MUST_BE_COLUMN',
    'SELECT * FROM t MATCH_RECOGNIZE (PARTITION BY v + 1 PATTERN (A) DEFINE A AS TRUE)',
  ],
  ['FUNCTION_OUTSIDE_MATCH_RECOGNIZE', 'SELECT CLASSIFIER()'],
])('has the error class %s', (name, sql) => {
  expect(failure(sql, options).code).toBe(`MATCH_RECOGNIZE_${name}`);
});

test.each([
  [`${COUNT} PATTERN (A) WITHIN INTERVAL 1 DAY DEFINE A AS TRUE`, 'WITHIN INTERVAL 1 DAY'],
  [`${COUNT} AFTER MATCH SKIP TO NEXT ROW PATTERN (A) DEFINE A AS TRUE`, 'AFTER MATCH SKIP TO NEXT ROW'],
  [
    'ALL ROWS PER MATCH WITH UNMATCHED ROWS PATTERN (A) DEFINE A AS TRUE',
    'ALL ROWS PER MATCH WITH UNMATCHED ROWS',
  ],
  [`${COUNT} PATTERN (A+?) DEFINE A AS TRUE`, '+?'],
  [`${COUNT} PATTERN (^ A $ B?) DEFINE A AS TRUE`, '$'],
  [`${COUNT} PATTERN (A {- B -}) DEFINE A AS TRUE`, '{- B -}'],
  [`${COUNT} PATTERN (A) SUBSET U = (A) DEFINE A AS TRUE`, 'SUBSET U = (A)'],
  [`${COUNT} PATTERN (A) DEFINE A AS SUM(v) > 0`, 'SUM(v)'],
  [`${COUNT} PATTERN (A) DEFINE A AS v > (SELECT 0)`, '(SELECT 0)'],
  ['MEASURES ARRAY_AGG(v) AS a PATTERN (A) DEFINE A AS TRUE', 'ARRAY_AGG(v)'],
  ['MEASURES COUNT(DISTINCT v) AS a PATTERN (A) DEFINE A AS TRUE', 'COUNT(DISTINCT v)'],
])('refuses %s, which the standard runs', (clause, at) => {
  const sql = matchQuery([1], clause);
  expect(failure(sql, options)).toMatchObject({ code: 'NOT_IN_DIALECT', at });
  expect(() => run(sql)).not.toThrow();
});
