import { ValueError } from '../errors.ts';
import { arithmetic, type ArithmeticOperator } from '../values/arithmetic.ts';
import { addMonths } from '../values/calendar.ts';
import type { Exact } from '../values/exact.ts';
import type { ScalarFunction, SqlFunction } from '../values/functions/definition.ts';
import { FUNCTIONS, registryOf, type FunctionRegistry } from '../values/functions/registry.ts';
import { DAYS_BETWEEN, truncateByMask } from '../values/functions/time-forms.ts';
import { strict, type Operand, type Operation } from '../values/operation.ts';
import { typeFromName } from '../values/type-names.ts';
import {
  DATE,
  TEXT,
  decimal,
  isMoment,
  isNumeric,
  isWhole,
  typeName,
  type SqlType,
} from '../values/types.ts';
import { quote } from '../wording.ts';
import { FLINK_TIME_FUNCTIONS } from './flink/time-functions.ts';

const ABSENT = new Set(
  `COUNTIF LOGICAL_AND LOGICAL_OR ARBITRARY ARRAY_LENGTH STRPOS STARTS_WITH ENDS_WITH TRUNCATE TIMESTAMP_DIFF DATETIME_DIFF
  TIMESTAMP_ADD DATETIME_ADD TIMESTAMP_SUB DATETIME_SUB TIMESTAMP_TRUNC DATETIME_TRUNC NUMTODSINTERVAL NUMTOYMINTERVAL
  TO_UNIXTIME LAST_DAY_OF_MONTH TO_TIMESTAMP_NTZ`.split(/\s+/),
);

const GAP = 'TIMESTAMPDIFF(MINUTE, earlier, later)';

export const DATABRICKS_SUBSTITUTES: Readonly<Record<string, string>> = {
  TIMESTAMP_DIFF: GAP,
  DATETIME_DIFF: GAP,
  TIMESTAMP_TRUNC: "DATE_TRUNC('HOUR', time)",
  NUMTODSINTERVAL: 'count * INTERVAL 1 SECOND',
  TRUNCATE: 'FLOOR',
  TO_UNIXTIME: 'UNIX_TIMESTAMP',
};

function scalar(name: string): ScalarFunction {
  return FUNCTIONS.get(name) as ScalarFunction;
}

/** Databricks writes times in Java's patterns, as Flink does. */
function javaStyle(name: string): ScalarFunction {
  return FLINK_TIME_FUNCTIONS.find(({ names }) => names[0] === name)!;
}

/** Text is read with Java's patterns. Any other value goes as in the standard dialect. */
function readingJavaStyle(name: string): ScalarFunction {
  const java = javaStyle(name);
  return {
    ...java,
    parameters: ['any', 'text'],
    bind: (args) => (args.length > 1 && args[0].type.kind === 'text' ? java : scalar(name)).bind(args),
  };
}

const CHANGED: readonly SqlFunction[] = [
  ...['FROM_UNIXTIME', 'DATE_FORMAT'].map(javaStyle),
  ...['TO_DATE', 'TO_TIMESTAMP'].map(readingJavaStyle),
  {
    ...javaStyle('UNIX_TIMESTAMP'),
    parameters: ['any', 'text'],
    bind: (args) => ({ ...javaStyle('UNIX_TIMESTAMP').bind(args), takes: [TEXT] }),
  },
  {
    ...scalar('TO_CHAR'),
    example: ["TO_CHAR(DATE '2025-05-17', 'dd/MM/yyyy')", '17/05/2025'],
    optional: 0,
    bind: (args) => (isMoment(args[0].type) ? javaStyle('DATE_FORMAT') : scalar('TO_CHAR')).bind(args),
  },
  {
    ...scalar('TIMESTAMPDIFF'),
    names: ['DATEDIFF', 'DATE_DIFF'],
    summary: 'The number of whole units from one time to the other. `DATEDIFF(later, earlier)` counts days.',
    example: ["DATEDIFF(MINUTE, '2025-05-17 10:00:59', '2025-05-17 10:01:00')", 0],
    otherForms: [DAYS_BETWEEN],
  },
  { ...scalar('DATE_TRUNC'), otherForms: undefined },
  {
    ...scalar('TRUNC'),
    usage: 'date, unit',
    parameters: ['moment', 'text'],
    optional: 0,
    bind: ([date, unit]) => truncateByMask(date, unit),
  },
  {
    ...scalar('ADD_MONTHS'),
    summary: 'The date moved by that many months.',
    example: ["ADD_MONTHS(DATE '2025-02-28', 1)", '2025-03-28'],
    bind: () => strict(DATE, (date: Exact, months: Exact) => addMonths(date, Number(months)), [DATE]),
  },
  { ...FUNCTIONS.get('LISTAGG')!, names: ['LISTAGG', 'STRING_AGG'] },
];

export const DATABRICKS_FUNCTIONS: FunctionRegistry = new Map([
  ...[...FUNCTIONS].filter(([name]) => !ABSENT.has(name)),
  ...registryOf(CHANGED),
]);

export function databricksTypeNamed(name: string, sizes: readonly number[]): SqlType {
  const type = typeFromName(name, sizes);
  if (
    /^(N?VARCHAR2|NVARCHAR|NCHAR|CLOB|TEXT|NUMBER|BIGNUMERIC|INT64|FLOAT64|BOOL|DATETIME|BINARY_\w+|TIMESTAMP_?TZ)$/i.test(
      name,
    )
  ) {
    throw new ValueError(
      'UNKNOWN_TYPE',
      `Databricks has no type ${quote(name)}. Write ${type.kind === 'text' ? 'STRING' : typeName(type)}.`,
    );
  }
  return type.kind === 'decimal' && sizes.length === 0 ? decimal(10, 0) : type;
}

export function databricksArithmetic(operator: ArithmeticOperator, left: Operand, right: Operand): Operation {
  const types = [left.type, right.type];
  const [moment, number] = [types.find(isMoment), types.find(isNumeric)];
  if (!moment || !number || (moment.kind === 'date' && isWhole(number)))
    return arithmetic(operator, left, right);
  throw new ValueError(
    'TYPE_MISMATCH',
    'Databricks adds only whole days, and only to a DATE. Use an interval, as in `ts + INTERVAL 5 MINUTES`.',
  );
}
