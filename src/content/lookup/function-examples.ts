import type { JsonValue } from '../../engine/values/render.ts';
import type { ReferenceExample } from '../reference/entry.ts';
import { onTicks } from '../reference/ticks.ts';

/** An expression that starts with the function's name, or with `ROUND` around it, and its value. */
type Call = readonly [string, JsonValue];

const TIME = "TIMESTAMP '2026-05-14 09:41:27'";

const SCALARS: readonly Call[] = [
  ['ABS(-7)', 7],
  ['SIGN(-7)', -1],
  ['MOD(17, 5)', 2],
  ['ROUND(2.476, 2)', 2.48],
  ['TRUNCATE(2.476, 2)', 2.47],
  ['FLOOR(-2.5)', -3],
  ['CEIL(2.1)', 3],
  ['POWER(2, 10)', 1024],
  ['LOG(2, 4)', 2],
  ['ROUND(ATAN2(1, 1), 4)', 0.7854],
  ['ROUND(PI(), 4)', 3.1416],
  ['SQRT(81)', 9],
  ['ROUND(EXP(1), 4)', 2.7183],
  ['ROUND(LN(10), 4)', 2.3026],
  ['LOG10(1000)', 3],
  ['LOG2(64)', 6],
  ['ROUND(SIN(1), 4)', 0.8415],
  ['ROUND(COS(1), 4)', 0.5403],
  ['ROUND(TAN(1), 4)', 1.5574],
  ['ROUND(ASIN(1), 4)', 1.5708],
  ['ROUND(ACOS(0.5), 4)', 1.0472],
  ['ROUND(ATAN(1), 4)', 0.7854],
  ['ROUND(RADIANS(180), 4)', 3.1416],
  ['DEGREES(PI())', 180],
  ["UPPER('Kelp')", 'KELP'],
  ["LOWER('Kelp')", 'kelp'],
  ["LENGTH('pattern')", 7],
  ["SUBSTRING('pattern', 4, 3)", 'ter'],
  ["LEFT('pattern', 3)", 'pat'],
  ["RIGHT('pattern', 4)", 'tern'],
  ["CONCAT('row', 'ex')", 'rowex'],
  ["REPLACE('a-b-c', '-', '/')", 'a/b/c'],
  ["STRPOS('pattern', 'tt')", 3],
  ["STARTS_WITH('/cart/add', '/cart')", true],
  ["ENDS_WITH('logo.png', '.jpg')", false],
  ["SPLIT_PART('eu-west-2', '-', 2)", 'west'],
  ["REVERSE('stop')", 'pots'],
  ["TRIM('  ok  ')", 'ok'],
  ["LTRIM('00420', '0')", '420'],
  ["RTRIM('done!!', '!')", 'done'],
  ["LPAD('42', 5, '0')", '00042'],
  ["RPAD('ab', 4, '.')", 'ab..'],
  [`EXTRACT(HOUR FROM ${TIME})`, 9],
  [`DATE_TRUNC('hour', ${TIME})`, '2026-05-14 09:00:00'],
  [`TIMESTAMPDIFF(MINUTE, ${TIME}, TIMESTAMP '2026-05-14 09:45:00')`, 3],
  [`DATEDIFF(MINUTE, ${TIME}, TIMESTAMP '2026-05-14 09:45:00')`, 4],
  [`TIMESTAMPADD(MINUTE, 30, ${TIME})`, '2026-05-14 10:11:27'],
  [`DATE(${TIME})`, '2026-05-14'],
  ["LAST_DAY(DATE '2028-02-10')", '2028-02-29'],
  ['FROM_UNIXTIME(86400)', '1970-01-02 00:00:00'],
  ["TO_UNIXTIME(TIMESTAMP '1970-01-02 00:00:00')", 86_400],
  [`YEAR(${TIME})`, 2026],
  [`QUARTER(${TIME})`, 2],
  [`MONTH(${TIME})`, 5],
  [`WEEK(${TIME})`, 20],
  [`DAY(${TIME})`, 14],
  [`DAY_OF_WEEK(${TIME})`, 4],
  [`DAY_OF_YEAR(${TIME})`, 134],
  [`HOUR(${TIME})`, 9],
  [`MINUTE(${TIME})`, 41],
  [`SECOND(${TIME})`, 27],
  ['COALESCE(CAST(NULL AS INT), 5, 9)', 5],
  ['NULLIF(0, 0)', null],
  ["IF(3 > 2, 'yes', 'no')", 'yes'],
  ['GREATEST(4, 9, 2)', 9],
  ['LEAST(4, 9, 2)', 2],
];

const OVER_TICKS: readonly Call[] = [
  ['CARDINALITY(ARRAY_AGG(price))', 7],
  ['COUNT(*)', 7],
  ['COUNT_IF(price < 10)', 4],
  ['SUM(price)', 68],
  ['ROUND(AVG(price), 2)', 9.71],
  ['MIN(price)', 6],
  ['MIN_BY(id, price)', 3],
  ['MAX(price)', 15],
  ['MAX_BY(id, price)', 5],
  ['ARRAY_AGG(price)', [12, 8, 6, 9, 15, 7, 11]],
  ["LISTAGG(CAST(price AS VARCHAR), '>')", '12>8>6>9>15>7>11'],
  ["STRING_AGG(CAST(price AS VARCHAR), '>')", '12>8>6>9>15>7>11'],
  ['BOOL_AND(price > 5)', true],
  ['BOOL_OR(price > 20)', false],
  ['ANY_VALUE(YEAR(ts))', 2026],
  ['ROUND(STDDEV_SAMP(price), 2)', 3.15],
  ['ROUND(STDDEV_POP(price), 2)', 2.91],
  ['ROUND(VAR_SAMP(price), 2)', 9.9],
  ['ROUND(VAR_POP(price), 2)', 8.49],
];

const FLINK_SCALARS: readonly Call[] = [
  [`DAYOFMONTH(${TIME})`, 14],
  [`DAYOFYEAR(${TIME})`, 134],
  ['PROCTIME() IS NOT NULL', true],
  ['TO_TIMESTAMP_LTZ(86400000, 3)', '1970-01-02 00:00:00'],
  [`DATE_FORMAT(${TIME}, 'dd/MM HH:mm')`, '14/05 09:41'],
  ["TO_TIMESTAMP('14/05/2026 09:41', 'dd/MM/yyyy HH:mm')", '2026-05-14 09:41:00'],
  ["TO_DATE('14/05/2026', 'dd/MM/yyyy')", '2026-05-14'],
  ["UNIX_TIMESTAMP('1970-01-02 00:00:00')", 86_400],
];

const FLINK_OVER_TICKS: readonly Call[] = [
  ['FIRST_VALUE(price)', 12],
  ['LAST_VALUE(price)', 11],
  ['COLLECT(MOD(price, 2))', '{0=3, 1=4}'],
];

function examplesOf(
  calls: readonly Call[],
  source: 'ticks' | 'nothing',
  dialect?: ReferenceExample['dialect'],
): [string, ReferenceExample][] {
  return calls.map(([call, value]) => {
    const select = `SELECT ${call} AS answer`;
    const sql = source === 'ticks' ? onTicks(`${select}\nFROM ticks`) : select;
    return [/(\w+)\(/.exec(call.replace(/^ROUND\((?=[A-Z])/, ''))![1], { sql, dialect, rows: [[value]] }];
  });
}

/** By the function's name. */
export const FUNCTION_EXAMPLES: ReadonlyMap<string, ReferenceExample> = new Map([
  ...examplesOf(SCALARS, 'nothing'),
  ...examplesOf(OVER_TICKS, 'ticks'),
  ...examplesOf(FLINK_SCALARS, 'nothing', 'flink'),
  ...examplesOf(FLINK_OVER_TICKS, 'ticks', 'flink'),
]);
