import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { run } from '../../index.ts';
import { TooSlow, naiveMatches } from '../../testing/naive-matcher.ts';
import { failure, matchQuery, matchesOf } from '../../testing/queries.ts';
import { CONDITIONS, randomQuery } from '../../testing/random-queries.ts';

function agreesWithNaive(query) {
  let expected;
  try {
    expected = naiveMatches(query);
  } catch (error) {
    fc.pre(!(error instanceof TooSlow));
    throw error;
  }
  if (expected === 'error') {
    expect(failure(query.sql).code).toMatch(/^SKIP_TO_/);
    return;
  }
  const rows = expected.map(({ start, labels }, i) =>
    labels.length ? [i + 1, start + 1, labels.join('')] : [i + 1, null, null],
  );
  expect(run(query.sql).rows).toEqual(rows);
}

describe('the matcher agrees with a naive one', () => {
  test.each([
    ['that read one row', randomQuery(CONDITIONS.row)],
    ['that read the start of the match', randomQuery(CONDITIONS.start)],
    ['that read earlier labels', randomQuery(CONDITIONS.labels)],
    ['that decide after an ambiguous loop', randomQuery(CONDITIONS.labels, { isAmbiguous: true })],
  ])('on conditions %s', (_, queries) => {
    fc.assert(fc.property(queries, agreesWithNaive), { seed: 20160101, numRuns: 2000 });
  });
});

describe('rules that real engines break at times', () => {
  // 1 fits only A, 2 fits both A and the other variable, and 3 only the other.
  const define = 'DEFINE A AS v <= 2';

  test('an iteration that takes no row ends its loop', () => {
    expect(matchesOf([1, 1], `PATTERN ((A*?)*) ${define}`)).toEqual(['empty', 'empty']);
    expect(matchesOf([1, 1], `PATTERN ((() | A)+) ${define}`)).toEqual(['empty', 'empty']);
    expect(matchesOf([1, 1, 3, 1], `PATTERN ((A? | B)*) ${define}, B AS v = 3`)).toEqual([
      '1:AA',
      'empty',
      '4:A',
    ]);
  });

  test('an empty iteration gives way if what follows fails', () => {
    expect(matchesOf([1, 3, 1, 9], `PATTERN ((A? | B)* C) ${define}, B AS v = 3, C AS v = 9`)).toEqual([
      '1:ABAC',
    ]);
  });

  test('a reluctant loop inside a greedy one still stops first', () => {
    expect(matchesOf([1, 2, 3], `PATTERN ((A*?)* C) ${define}, C AS v >= 2`)).toEqual(['1:AC', '3:C']);
  });

  test('an empty iteration below the lower bound does not end the loop', () => {
    expect(matchesOf([3, 1], `PATTERN ((A? | B){2} C) DEFINE A AS v = 1, B AS v = 3, C AS v = 1`)).toEqual([
      '1:BC',
    ]);
  });

  test('WITHIN allows the limit itself, and backtracks from a row past it', () => {
    const clause = "PATTERN (A+ B) WITHIN INTERVAL '10' SECOND DEFINE A AS TRUE";
    expect(matchesOf([1, 1, 1, 1], clause, [0, 5, 10, 11])).toEqual(['1:AAB']);
  });

  test('a failure under WITHIN does not carry over to a later start', () => {
    const clause = "PATTERN (A+ B) WITHIN INTERVAL '10' SECOND DEFINE A AS v = 1, B AS v = 2";
    expect(matchesOf([1, 1, 1, 2], clause, [0, 5, 10, 15])).toEqual(['2:AAB']);
  });

  test('a running FIRST is NULL until its row is reached', () => {
    const clause =
      'MEASURES FIRST(B.v) AS b, FIRST(v, 1) AS second_v ALL ROWS PER MATCH PATTERN (A B+) DEFINE A AS TRUE';
    expect(run(matchQuery([7, 8, 9], clause)).rows.map((row) => row.slice(1, 3))).toEqual([
      [null, null],
      [8, 8],
      [8, 8],
    ]);
  });

  test('a navigation that reaches no row is NULL, whatever its argument', () => {
    const clause =
      'MEASURES LAST(COALESCE(B.v, 0)) AS b, PREV(v IS NULL) AS before PATTERN (A B?) DEFINE B AS FALSE';
    expect(run(matchQuery([1], clause)).rows).toEqual([[null, null]]);
  });

  test('a condition on an earlier classifier makes the matcher try the other branch', () => {
    expect(matchesOf([1, 1], "PATTERN ((A | B) C) DEFINE C AS PREV(CLASSIFIER()) = 'B'")).toEqual(['1:BC']);
  });

  test('PERMUTE of one item is that item', () => {
    expect(matchesOf([1], `PATTERN (PERMUTE(A)) ${define}`)).toEqual(['1:A']);
  });
});

describe('hard patterns', () => {
  const ones = Array(3000).fill(1);
  // A hundredth of the usual budget: enough only if failures are remembered.
  const count = (values, clause) =>
    run(matchQuery(values, `MEASURES COUNT(*) AS n ${clause}`), { budget: 0.01 }).rows;

  test.each(['(A | B)* C', '(A+)+ C', 'A* B* A* C', '(A? | B?){20} C', '((A? | B?){12})* C'])(
    '%s fails in linear work',
    (pattern) => {
      expect(count(ones, `PATTERN (${pattern}) DEFINE C AS v < 0`)).toEqual([]);
    },
  );

  test('failures are remembered together with the history that a condition reads', () => {
    expect(count(ones.slice(0, 40), 'PATTERN ((A | B)+ C) DEFINE C AS v + COUNT(A.v) < 0')).toEqual([]);
  });

  test('PERMUTE of eight variables finds the last order', () => {
    const names = [...'ABCDEFGH'];
    const clause = `PATTERN (PERMUTE(${names.join()})) DEFINE ${names.map((name, i) => `${name} AS v = ${i}`).join()}`;
    expect(matchesOf([7, 6, 5, 4, 3, 2, 1, 0], clause)).toEqual(['1:HGFEDCBA']);
  });

  test('a bound of 10,000 and a match as long as the table need no deep stack', () => {
    expect(count(Array(12_000).fill(1), 'PATTERN (A{1,10000}) DEFINE A AS TRUE')).toEqual([[10_000], [2000]]);
  });

  test('a runaway pattern is stopped, and its variables are named', () => {
    const powers = Array.from({ length: 30 }, (_, i) => 2 ** i);
    const error = failure(
      matchQuery(powers, 'MEASURES COUNT(*) AS n PATTERN (S (A | B)+ C) DEFINE C AS SUM(A.v) < 0'),
      { budget: 0.01 },
    );
    expect(error).toMatchObject({ phase: 'runtime', code: 'WORK_BUDGET', at: 'S (A | B)+ C' });
    expect(error.message).toContain('as `A`, `B`, `C`.');
  });
});
