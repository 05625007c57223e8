import { describe, expect, test } from 'vitest';
import { run } from '../../../index.ts';
import { failure, valueOf } from '../../../testing/queries.ts';

const TS = "TIMESTAMP '2024-02-29 13:45:30.25'";

describe('expressions', () => {
  test.each([
    ['0.1 + 0.2 = 0.3', true],
    ['7 / 2', 3.5],
    ['1.21 / 1.10 >= 1.1', true],
    ['CAST(7 / 2 AS VARCHAR)', '3.5'],
    ['CAST(1.50 AS VARCHAR)', '1.50'],
    ['9007199254740992 + 1', '9007199254740993'],
    ['-7 % 3', -1],
    ['0 * -1', 0],
    ['CAST(2.5 AS INTEGER)', 3],
    ['CAST(-2.5e0 AS INTEGER)', -3],
    ["TRY_CAST('x' AS INTEGER)", null],
    ["1 = '1.4'", false],
    ['ROUND(1234.567, 2)', 1234.57],
    ['ROUND(1250, -2)', 1300],
    ['FLOOR(-1.5)', -2],
    ['CEIL(1.01e0)', 2],
    ['TRUNCATE(-1.99, 1)', -1.9],
    ['SIGN(-0.5) + ABS(-2)', 1],
    ['POWER(2, 10) + SQRT(9) + LOG(2, 8)', 1030],
    ['NULL AND FALSE', false],
    ['NULL OR FALSE', null],
    ['1 IN (2, NULL)', null],
    ['1 NOT IN (2, 3)', true],
    ['5 BETWEEN NULL AND 3', false],
    ['NULL IS NOT DISTINCT FROM NULL', true],
    ['CASE WHEN TRUE THEN 1 ELSE 1 / 0 END', 1],
    ["CASE 2 WHEN 1 THEN 'a' WHEN 2 THEN 'b' END", 'b'],
    ["CASE NULL WHEN NULL THEN 'a' ELSE 'b' END", 'b'],
    ['COALESCE(NULL, 2, 1 / 0)', 2],
    ['GREATEST(1, 2.5, 2)', 2.5],
    ['NULLIF(1, 1)', null],
    ["'a' || 1 || TRUE", 'a1true'],
    ["LENGTH('a😀')", 2],
    ["'😀' > '\uffff'", true],
    ["SUBSTRING('pattern' FROM 2 FOR 3)", 'att'],
    ["SUBSTR('pattern', -3)", 'ern'],
    ["TRIM(LEADING 'x' FROM 'xxaxx')", 'axx'],
    ["POSITION('t' IN 'pattern')", 3],
    ["REPLACE('a.b.c', '.', '$&')", 'a$&b$&c'],
    ["LPAD('7', 3, '0') || RIGHT('abc', 2)", '007bc'],
    ["SPLIT_PART('a/b', '/', 2)", 'b'],
    ["'a\nb' LIKE 'a_b'", true],
    ["'10%' LIKE '%!%' ESCAPE '!'", true],
    ["'abc' LIKE 'a.c'", false],
    [`'${'a'.repeat(60)}' LIKE '${'%a'.repeat(30)}b'`, false],
    ["'Abc' ILIKE 'a%'", true],
    ["DATE '2024-01-31' + INTERVAL '1' MONTH", '2024-02-29'],
    ["DATE '2024-01-31' + INTERVAL '90' MINUTE", '2024-01-31 01:30:00'],
    ["DATE '2024-03-01' - DATE '2024-02-01'", 29],
    ["DATE '9999-12-31' - INTERVAL '1' DAY", '9999-12-30'],
    ["DATE '2024-01-01' = '2024-01-01 10:00:00'", false],
    [`${TS} - INTERVAL '1 13:45' DAY TO MINUTE`, '2024-02-28 00:00:30.250'],
    [`${TS} - DATE '2024-02-28'`, '1 13:45:30.250'],
    ["TIMESTAMP '2024-01-01 00:30:00.000001+01:00'", '2023-12-31 23:30:00.000001'],
    ["INTERVAL '1 hour 30 minutes' = 3 * INTERVAL 30 MINUTES", true],
    ["EXTRACT(HOUR FROM TIMESTAMP '1969-12-31 23:00:00')", 23],
    ["EXTRACT(WEEK FROM DATE '2021-01-03')", 53],
    [`DAY_OF_WEEK(${TS})`, 4],
    [`DATE_TRUNC('week', ${TS})`, '2024-02-26 00:00:00'],
    [`DATE_TRUNC('quarter', ${TS})`, '2024-01-01 00:00:00'],
    [`DATEADD(year, 1, ${TS})`, '2025-02-28 13:45:30.250'],
    [`TIMESTAMPDIFF(MINUTE, ${TS}, '2024-02-29 13:46:00')`, 0],
    [`DATEDIFF(minute, ${TS}, '2024-02-29 13:46:00')`, 1],
    [`FROM_UNIXTIME(TO_UNIXTIME(${TS}))`, '2024-02-29 13:45:30.250'],
  ])('%s', (expression, expected) => {
    expect(valueOf(expression)).toBe(expected);
  });

  test.each([
    ['9223372036854775807 + 1', 'runtime', 'OUT_OF_RANGE'],
    ['CAST(100 AS DECIMAL(3,1))', 'runtime', 'OUT_OF_RANGE'],
    ["DATE '9999-12-31' + INTERVAL '1' DAY", 'runtime', 'OUT_OF_RANGE'],
    ["DATE '2023-02-29'", 'compile', 'BAD_VALUE'],
    ['UPPER(1)', 'compile', 'TYPE_MISMATCH'],
    ['ABS(1, 2)', 'compile', 'ARGUMENT_COUNT'],
  ])('%s fails', (expression, phase, code) => {
    expect(failure(`SELECT ${expression}`)).toMatchObject({ phase, code });
  });
});

describe('aggregates', () => {
  test.each([
    ['COUNT(*)', 4],
    ['COUNT(DISTINCT x)', 2],
    ['SUM(x) FILTER (WHERE x > 1)', 4],
    ['AVG(x)', 1.666666666667],
    ['MAX_BY(s, x)', 'b'],
    ['ARRAY_AGG(x)', [1, 2, null, 2]],
    ["LISTAGG(s, '>')", 'a>b>c>d'],
    ['COUNT_IF(x = 2)', 2],
    ['BOOL_AND(x > 0)', true],
    ['ROUND(VAR_SAMP(x), 6)', 0.333333],
  ])('%s', (aggregate, expected) => {
    const sql = `SELECT ${aggregate} FROM (VALUES (1, 'a'), (2, 'b'), (NULL, 'c'), (2, 'd')) AS t (x, s)`;
    expect(run(sql).rows).toEqual([[expected]]);
  });
});
