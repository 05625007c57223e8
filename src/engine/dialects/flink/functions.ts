import { rescale, type Exact } from '../../values/exact.ts';
import type { ScalarFunction, SqlFunction } from '../../values/functions/definition.ts';
import { FUNCTIONS, registryOf, type FunctionRegistry } from '../../values/functions/registry.ts';
import { substring } from '../../values/functions/text.ts';
import { strict, type Operand, type Operation } from '../../values/operation.ts';
import { TEXT, scaleOf } from '../../values/types.ts';
import { FLINK_AGGREGATES } from './aggregates.ts';
import { flinkArithmetic, flinkConcatenation } from './operators.ts';
import { FLINK_TIME_FUNCTIONS } from './time-functions.ts';

/** Standard functions that Flink has too, by the only names that it knows them. */
const SHARED = `
  ABS ACOS ARRAY_AGG ASIN ATAN ATAN2 CARDINALITY CEIL CEILING CHARACTER_LENGTH CHAR_LENGTH COALESCE COS COUNT
  DEGREES ENDSWITH EXP EXTRACT FLOOR GREATEST HOUR IF IFNULL INSTR LEAST LEFT LN LOG LOG10 LOG2 LOWER LPAD LTRIM
  MAX MIN MINUTE MONTH NULLIF PI POWER QUARTER RADIANS REPLACE REVERSE RIGHT ROUND RPAD RTRIM SECOND
  ROW_NUMBER RANK DENSE_RANK LAG SIN SQRT STARTSWITH  TAN TRIM TRUNCATE UPPER WEEK YEAR
`
  .trim()
  .split(/\s+/);

function borrowed(name: string, standardName = name): SqlFunction {
  const entry = FUNCTIONS.get(standardName)!;
  const [sql, ...values] = entry.example;
  return {
    ...entry,
    names: [name],
    example: [sql.replace(`${entry.names[0]}(`, `${name}(`), ...values],
  };
}

function changed(name: string, bind: ScalarFunction['bind']): SqlFunction {
  return { ...borrowed(name), bind };
}

/** The result has the type of the number. */
function sign([{ type }]: readonly Operand[]): Operation {
  return strict(type, (x: Exact) => rescale(Number(x > 0) - Number(x < 0), 0, scaleOf(type)));
}

function substringOrNull(text: string, start: Exact, length: Exact = Infinity): string | null {
  return length < 0 ? null : substring(text, start, length);
}

export const FLINK_FUNCTIONS: FunctionRegistry = registryOf([
  ...SHARED.map((name) => borrowed(name)),
  borrowed('DAYOFMONTH', 'DAY'),
  borrowed('DAYOFYEAR', 'DAY_OF_YEAR'),
  { ...borrowed('TIMESTAMPADD'), otherForms: undefined },
  { ...borrowed('POSITION'), usage: 'part IN text', example: ["POSITION('t' IN 'pattern')", 3] },
  changed('MOD', ([a, b]) => flinkArithmetic('%', a, b)),
  changed('SIGN', sign),
  ...['SUBSTR', 'SUBSTRING'].map((name) => changed(name, () => strict(TEXT, substringOrNull))),
  changed('CONCAT', flinkConcatenation),
  ...FLINK_TIME_FUNCTIONS,
  ...FLINK_AGGREGATES,
]);

const GAP = 'TIMESTAMPDIFF(MINUTE, earlier, later)';
const SHIFT = 'TIMESTAMPADD(DAY, count, time)';
const BRANCHES = 'CASE WHEN … THEN … ELSE … END';
const PERIOD = 'FLOOR(time TO MONTH)';

export const FLINK_SUBSTITUTES: Readonly<Record<string, string>> = {
  DATEDIFF: GAP,
  DATE_DIFF: GAP,
  TIMESTAMP_DIFF: GAP,
  DATETIME_DIFF: GAP,
  DATE_ADD: SHIFT,
  DATE_SUB: SHIFT,
  NUMTODSINTERVAL: "count * INTERVAL '1' SECOND",
  ADD_MONTHS: 'TIMESTAMPADD(MONTH, count, time)',
  DECODE: BRANCHES,
  NVL2: BRANCHES,
  DATE_TRUNC: PERIOD,
  TIMESTAMP_TRUNC: PERIOD,
  TRUNC: `TRUNCATE(number)\` or \`${PERIOD}`,
  TO_CHAR: "DATE_FORMAT(time, 'yyyy-MM-dd')` or `CAST(value AS STRING)",
  TO_NUMBER: 'CAST(text AS DECIMAL(20, 6))',
  TIMESTAMP_MILLIS: 'TO_TIMESTAMP_LTZ(count, 3)',
  STRING_AGG: 'LISTAGG',
  COUNT_IF: 'SUM(IF(condition, 1, 0))',
  MIN_BY: 'ROW_NUMBER() OVER (ORDER BY key)',
  MAX_BY: 'ROW_NUMBER() OVER (ORDER BY key DESC)',
  LEAD: 'LAG',
};
