import { ValueError, refuse, refuseAt } from '../errors.ts';
import type { Call, CreateFunction, Expression, SortItem } from '../syntax/tree.ts';
import { formOf } from '../syntax/walk.ts';
import { divide, powerOfTen, remainder, type Exact } from '../values/exact.ts';
import { inOrder } from '../values/functions/aggregates.ts';
import type { AggregateFunction, Form, Parameter } from '../values/functions/definition.ts';
import { strict } from '../values/operation.ts';
import {
  BIGINT,
  BOOLEAN,
  DOUBLE,
  NULL_TYPE,
  TEXT,
  TIMESTAMP,
  isExact,
  isMoment,
  isNumeric,
  scaleOf,
  typeName,
} from '../values/types.ts';
import { plural } from '../wording.ts';
import type { Context, Scope } from './context.ts';
import { apply, constant, convert, requireCondition } from './operations.ts';
import { compareBy, type Aggregate, type Expr, type SortKey } from './plan.ts';
import { unknownFunctionMessage } from './unknown-names.ts';
import { inDays } from './vendor-habits.ts';

export type BindArgument = (node: Expression) => Expr;

/** The functions that only mean something inside MATCH_RECOGNIZE. */
export const PATTERN_FUNCTIONS: readonly string[] = [
  'FIRST',
  'LAST',
  'PREV',
  'NEXT',
  'CLASSIFIER',
  'MATCH_NUMBER',
];

/** Snowflake's and BigQuery's names for the place of a row in its match. */
export const ROW_NUMBERS: readonly string[] = ['MATCH_SEQUENCE_NUMBER', 'MATCH_ROW_NUMBER'];

/** The ones that only a clause on a stream has. */
const STREAM_FUNCTIONS: readonly string[] = ['MATCH_ROWTIME', 'MATCH_PROCTIME'];

export function aggregateNamed({ dialect }: Context, name: string): AggregateFunction | undefined {
  const entry = dialect.functions.get(name);
  return entry && 'fold' in entry ? entry : undefined;
}

export function bindFunction(node: Call, scope: Scope, bindArgument: BindArgument): Expr {
  const { dialect, userFunctions } = scope.context;
  const definition = userFunctions.find(node.name);
  if (definition) return bindUserFunction(node, definition, scope.context, bindArgument);
  const entry = dialect.functions.get(node.name);
  const isAggregate = entry !== undefined && 'fold' in entry;
  if (node.semantics && !isAggregate && !/^(FIRST|LAST)(_VALUE)?$/.test(node.name)) {
    refuse(
      'SYNTAX',
      `${node.semantics} goes only before FIRST, LAST or an aggregate, not before ${node.name}.`,
      node.span,
    );
  }
  if (
    !isAggregate &&
    (node.isDistinct || node.filter || node.orderBy) &&
    (entry || PATTERN_FUNCTIONS.includes(node.name))
  ) {
    refuse(
      'SYNTAX',
      `DISTINCT, FILTER and ORDER BY belong to aggregates, and ${node.name} is not one.`,
      node.span,
    );
  }
  const ofPatterns = [...PATTERN_FUNCTIONS, ...ROW_NUMBERS, ...(dialect.isStreaming ? STREAM_FUNCTIONS : [])];
  if (ofPatterns.includes(node.name)) return scope.call(node);
  if (!entry)
    refuse('UNKNOWN_FUNCTION', unknownFunctionMessage(node, scope.context, PATTERN_FUNCTIONS), node.nameSpan);
  if (node.over || !('bind' in entry)) return scope.call(node);
  const form = formOf(entry, node);
  const args = bindArguments(node, form, bindArgument);
  return apply(entry.names[0], args, node.span, () => form.bind(args));
}

export function sortKey({ isDescending, nulls }: SortItem, column: number, { dialect }: Context): SortKey {
  return {
    column,
    isDescending,
    nullsFirst: nulls ? nulls === 'FIRST' : dialect.isNullLowest && !isDescending,
  };
}

function bindUserFunction(
  node: Call,
  definition: CreateFunction,
  context: Context,
  bindArgument: BindArgument,
): Expr {
  const names = definition.parameters.map(({ name }) => name.text);
  checkArgumentCount(node, names.length, names.length, names.join(', '));
  if (node.semantics || node.isDistinct || node.filter || node.over || node.orderBy) {
    refuse(
      'SYNTAX',
      `${node.name} is written in SQL, so RUNNING, FINAL, DISTINCT, FILTER and OVER go on the aggregates in its body.`,
      node.span,
    );
  }
  return { ...bindArgument(context.userFunctions.expand(node, definition)), span: node.span };
}

/** Who wants only the type can leave out `context`, and with it the aggregate's ORDER BY. */
export function bindAggregate(
  node: Call,
  entry: AggregateFunction,
  bindArgument: BindArgument,
  context?: Context,
): Aggregate {
  const countsRows =
    node.name === 'COUNT' && node.args.length <= 1 && (node.args[0]?.kind ?? 'star') === 'star';
  if (countsRows && node.isDistinct)
    refuse('SYNTAX', 'DISTINCT needs a value to compare, not `*`.', node.span);
  const args = countsRows ? [constant(true, BOOLEAN, node.span)] : bindArguments(node, entry, bindArgument);
  const fold = refuseAt(node.span, () => entry.fold(args));
  const dropsNulls = node.ignoresNulls && fold.keepsNulls;
  const aggregate: Aggregate = {
    kind: 'aggregate',
    name: dropsNulls ? `${entry.names[0]} IGNORE NULLS` : entry.names[0],
    fold: dropsNulls ? { ...fold, keepsNulls: false } : fold,
    args,
    filter: node.filter && requireCondition(bindArgument(node.filter), 'FILTER'),
    isDistinct: node.isDistinct ?? false,
    type: fold.type,
    span: node.span,
  };
  return node.orderBy && context ? ordered(aggregate, node.orderBy, bindArgument, context) : aggregate;
}

/** A fold takes two arguments, so the keys travel in a list behind the second. */
function ordered(
  aggregate: Aggregate,
  orderBy: readonly SortItem[],
  bindArgument: BindArgument,
  context: Context,
): Aggregate {
  const { span } = aggregate;
  const [value, extra = constant(null, TEXT, span)] = aggregate.args;
  const keys = orderBy.map((item, i) => sortKey(item, i + 1, context));
  const list = apply(
    'LIST',
    [extra, ...orderBy.map(({ expression }) => bindArgument(expression))],
    span,
    () => ({
      type: { kind: 'array', element: NULL_TYPE },
      build: (items) => (row) => items.map((item) => item(row)),
    }),
  );
  const fold = inOrder(aggregate.fold, (a, b) =>
    keys.reduce((order, key) => order || compareBy(key, a[key.column], b[key.column]), 0),
  );
  return {
    ...aggregate,
    name: `${aggregate.name} ORDER BY ${JSON.stringify(keys)}`,
    fold,
    args: [value, list],
  };
}

export function checkArgumentCount(node: Call, fewest: number, most: number, usage: string): void {
  if (node.args.length >= fewest && node.args.length <= most) return;
  const given = plural(node.args.length, 'argument');
  refuse(
    'ARGUMENT_COUNT',
    `${node.name} cannot take ${given}. Write it as \`${node.name}(${usage})\`.`,
    node.span,
  );
}

const MOST_ARGUMENTS = 10_000;

export function bindArguments(node: Call, form: Form, bindArgument: BindArgument): Expr[] {
  const { parameters, optional = 0, repeats, usage } = form;
  checkArgumentCount(node, parameters.length - optional, repeats ? MOST_ARGUMENTS : parameters.length, usage);
  return node.args.map((argument, i) => {
    const parameter = parameters[Math.min(i, parameters.length - 1)];
    if (parameter === 'unit' && argument.kind === 'column' && !argument.qualifier) {
      return constant(argument.name.text, TEXT, argument.span);
    }
    const given = bindArgument(argument);
    const expr = ['number', 'integer', 'double'].includes(parameter) ? inDays(given) : given;
    const wanted = `${node.name}(${usage})`;
    return (
      fit(expr, parameter) ??
      refuse(
        'TYPE_MISMATCH',
        `\`${wanted}\` needs ${WANTED[parameter]} here, but this is ${typeName(expr.type)}.`,
        expr.span,
      )
    );
  });
}

const WANTED: Record<Parameter, string> = {
  any: 'a value',
  boolean: 'a condition',
  number: 'a number',
  integer: 'a whole number',
  double: 'a number',
  text: 'text',
  moment: 'a date or a timestamp',
  instant: 'a date, a time or a timestamp',
  unit: 'a unit such as MINUTE',
};

function fit(expr: Expr, parameter: Parameter): Expr | undefined {
  const { type } = expr;
  const isTextLiteral = expr.kind === 'constant' && typeof expr.value === 'string';
  if (parameter === 'unit') return isTextLiteral ? expr : undefined;
  if (type.kind === 'null') return expr;
  switch (parameter) {
    case 'any':
      return expr;
    case 'boolean':
    case 'text':
      return type.kind === parameter ? expr : undefined;
    case 'number':
      return isNumeric(type) ? expr : undefined;
    case 'integer':
      if (type.kind === 'decimal' && type.trimmed) return wholeOf(expr);
      return isExact(type) && scaleOf(type) === 0 ? convert(expr, BIGINT) : undefined;
    case 'double':
      return isNumeric(type) ? convert(expr, DOUBLE) : undefined;
    case 'moment':
    case 'instant':
      if (isMoment(type) || (type.kind === 'time' && parameter === 'instant')) return expr;
      return type.kind === 'text' ? convert(expr, TIMESTAMP) : undefined;
  }
}

/** Oracle's bare NUMBER has room for a fraction, but mostly holds none. */
function wholeOf(expr: Expr): Expr {
  const unit = powerOfTen(scaleOf(expr.type));
  const toWhole = (value: Exact): Exact => {
    if (remainder(value, unit) === 0) return divide(value, unit);
    throw new ValueError(
      'BAD_VALUE',
      'A whole number is needed here, but this has a fraction. Use ROUND or FLOOR.',
    );
  };
  return apply('AS WHOLE', [expr], expr.span, () => strict(BIGINT, toWhole));
}
