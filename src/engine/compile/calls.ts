import { refuse, refuseAt } from '../errors.ts';
import type { Call, CreateFunction, Expression } from '../syntax/tree.ts';
import type { AggregateFunction, Parameter, Signature } from '../values/functions/definition.ts';
import { FUNCTIONS } from '../values/functions/registry.ts';
import {
  BIGINT,
  BOOLEAN,
  DOUBLE,
  TEXT,
  TIMESTAMP,
  isExact,
  isMoment,
  isNumeric,
  scaleOf,
  typeName,
} from '../values/types.ts';
import { didYouMean, plural, quote } from '../wording.ts';
import { textAt, type Context, type Scope } from './context.ts';
import { apply, constant, convert, requireCondition } from './operations.ts';
import type { Aggregate, Expr } from './plan.ts';

type BindArgument = (node: Expression) => Expr;

/** The functions that only mean something inside MATCH_RECOGNIZE. */
export const PATTERN_FUNCTIONS: readonly string[] = [
  'FIRST',
  'LAST',
  'PREV',
  'NEXT',
  'CLASSIFIER',
  'MATCH_NUMBER',
];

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
  if (node.semantics && !isAggregate && node.name !== 'FIRST' && node.name !== 'LAST') {
    refuse(
      'SYNTAX',
      `${node.semantics} goes only before FIRST, LAST or an aggregate, not before ${node.name}.`,
      node.span,
    );
  }
  if (!isAggregate && (node.isDistinct || node.filter)) {
    refuse('SYNTAX', `DISTINCT and FILTER belong to aggregates, and ${node.name} is not one.`, node.span);
  }
  if (isAggregate || PATTERN_FUNCTIONS.includes(node.name)) return scope.call(node);
  if (dialect.isStreaming && STREAM_FUNCTIONS.includes(node.name)) return scope.call(node);
  if (!entry) refuse('UNKNOWN_FUNCTION', unknownFunctionMessage(node, scope.context), node.nameSpan);
  const args = bindArguments(node, entry, bindArgument);
  return apply(entry.names[0], args, node.span, () => entry.bind(args));
}

function unknownFunctionMessage({ name, args, nameSpan }: Call, context: Context): string {
  const { dialect, userFunctions } = context;
  const { functions, title } = dialect;
  const elsewhere = FUNCTIONS.get(name);
  const synonym = elsewhere?.names.find((other) => functions.has(other));
  if (synonym) return `${title} has no function ${quote(name)}. Write ${quote(synonym)}.`;
  const guess = didYouMean(name, [...PATTERN_FUNCTIONS, ...functions.keys(), ...userFunctions.names]);
  const parameters = args.map((_, i) => `x${i + 1}`).join(', ');
  const standIn = `CREATE FUNCTION ${textAt(context, nameSpan)}(${parameters}) RETURN …;`;
  const subject = elsewhere ? `${title} has` : 'There is';
  return `${subject} no function ${quote(name)}.${guess} If it is your own, write it in SQL before the query: \`${standIn}\``;
}

function bindUserFunction(
  node: Call,
  definition: CreateFunction,
  context: Context,
  bindArgument: BindArgument,
): Expr {
  const names = definition.parameters.map(({ name }) => name.text);
  checkArgumentCount(node, names.length, names.length, names.join(', '));
  if (node.semantics || node.isDistinct || node.filter) {
    refuse(
      'SYNTAX',
      `${node.name} is written in SQL, so RUNNING, FINAL, DISTINCT and FILTER go on the aggregates in its body.`,
      node.span,
    );
  }
  return { ...bindArgument(context.userFunctions.expand(node, definition)), span: node.span };
}

export function bindAggregate(node: Call, entry: AggregateFunction, bindArgument: BindArgument): Aggregate {
  const countsRows =
    node.name === 'COUNT' && node.args.length <= 1 && (node.args[0]?.kind ?? 'star') === 'star';
  if (countsRows && node.isDistinct)
    refuse('SYNTAX', 'DISTINCT needs a value to compare, not `*`.', node.span);
  const args = countsRows ? [constant(true, BOOLEAN, node.span)] : bindArguments(node, entry, bindArgument);
  const fold = refuseAt(node.span, () => entry.fold(args));
  const filter = node.filter && requireCondition(bindArgument(node.filter), 'FILTER');
  const isDistinct = node.isDistinct ?? false;
  return {
    kind: 'aggregate',
    name: entry.names[0],
    fold,
    args,
    filter,
    isDistinct,
    type: fold.type,
    span: node.span,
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

function bindArguments(node: Call, signature: Signature, bindArgument: BindArgument): Expr[] {
  const { parameters, optional = 0, repeats, usage } = signature;
  checkArgumentCount(node, parameters.length - optional, repeats ? MOST_ARGUMENTS : parameters.length, usage);
  return node.args.map((argument, i) => {
    const parameter = parameters[Math.min(i, parameters.length - 1)];
    if (parameter === 'unit' && argument.kind === 'column' && !argument.qualifier) {
      return constant(argument.name.text, TEXT, argument.span);
    }
    const expr = bindArgument(argument);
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
      return isExact(type) && scaleOf(type) === 0 ? convert(expr, BIGINT) : undefined;
    case 'double':
      return isNumeric(type) ? convert(expr, DOUBLE) : undefined;
    case 'moment':
      return isMoment(type) ? expr : isTextLiteral ? convert(expr, TIMESTAMP) : undefined;
  }
}
