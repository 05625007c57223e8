import { rescale, type Exact } from '../../values/exact.ts';
import type { ScalarFunction, SqlFunction } from '../../values/functions/definition.ts';
import { FUNCTIONS, registryOf, type FunctionRegistry } from '../../values/functions/registry.ts';
import { strict, type Operand, type Operation } from '../../values/operation.ts';
import { scaleOf } from '../../values/types.ts';
import { FLINK_AGGREGATES } from './aggregates.ts';
import { flinkArithmetic, flinkConcatenation } from './operators.ts';
import { FLINK_TIME_FUNCTIONS } from './time-functions.ts';

/** Standard functions that Flink has too, by the only names that it knows them. */
const SHARED = `
  ABS ACOS ARRAY_AGG ASIN ATAN ATAN2 CARDINALITY CEIL CEILING CHARACTER_LENGTH CHAR_LENGTH COALESCE COS COUNT
  DEGREES ENDSWITH EXP EXTRACT FLOOR GREATEST HOUR IF IFNULL INSTR LEAST LEFT LN LOG LOG10 LOG2 LOWER LPAD LTRIM
  MAX MIN MINUTE MONTH NULLIF PI POSITION POWER QUARTER RADIANS REPLACE REVERSE RIGHT ROUND RPAD RTRIM SECOND
  SIN SQRT STARTSWITH SUBSTR SUBSTRING TAN TIMESTAMPADD TRIM TRUNCATE UPPER WEEK YEAR
`
  .trim()
  .split(/\s+/);

function borrowed(name: string, standardName = name): SqlFunction {
  return { ...FUNCTIONS.get(standardName)!, names: [name] };
}

function changed(name: string, bind: ScalarFunction['bind']): SqlFunction {
  return { ...borrowed(name), bind };
}

/** The result has the type of the number. */
function sign([{ type }]: readonly Operand[]): Operation {
  return strict(type, (x: Exact) => rescale(Number(x > 0) - Number(x < 0), 0, scaleOf(type)));
}

export const FLINK_FUNCTIONS: FunctionRegistry = registryOf([
  ...SHARED.map((name) => borrowed(name)),
  borrowed('DAYOFMONTH', 'DAY'),
  borrowed('DAYOFYEAR', 'DAY_OF_YEAR'),
  changed('MOD', ([a, b]) => flinkArithmetic('%', a, b)),
  changed('SIGN', sign),
  changed('CONCAT', flinkConcatenation),
  ...FLINK_TIME_FUNCTIONS,
  ...FLINK_AGGREGATES,
]);
