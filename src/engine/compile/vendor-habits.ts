import { refuse } from '../errors.ts';
import type { Span } from '../span.ts';
import type { Expression } from '../syntax/tree.ts';
import { unchanged } from '../values/casts.ts';
import type { Exact } from '../values/exact.ts';
import { strict } from '../values/operation.ts';
import { lengthOfDays } from '../values/time-arithmetic.ts';
import { BIGINT, DAY_COUNT, INTERVAL, isNumeric, type SqlType } from '../values/types.ts';
import type { Context } from './context.ts';
import { apply, constant, convert } from './operations.ts';
import type { Expr } from './plan.ts';

export function requireHabit({ dialect }: Context, what: string, wayRound: string, span: Span): void {
  if (!dialect.takesVendorHabits)
    refuse('NOT_IN_DIALECT', `${dialect.title} has no ${what}. ${wayRound}`, span);
}

// In Oracle a date minus a date is a number of days, even where the dates hold a time. Here that is an
// interval, so an interval counts as days wherever it is used as a number.

function isQuotient(type: SqlType): boolean {
  return type.kind === 'decimal' && type.trimmed === true;
}

/** Readies the operands of a comparison in which an interval may meet a number. */
export function comparable(operands: readonly Expr[], span: Span, context: Context): readonly Expr[] {
  const number = operands.find(({ type }) => isNumeric(type));
  if (!number || !operands.some(({ type }) => type.kind === 'interval')) return operands;
  const count = number.kind === 'constant' && number.type.kind === 'integer' ? Number(number.value) : 60;
  const advice = `If you mean seconds, write \`INTERVAL '${count}' SECOND\`.`;
  requireHabit(context, 'comparison of an interval with a number', advice, span);
  // Zero is the same in any unit, and whoever writes `5 / 1440` is counting in days.
  if (
    operands.some(
      (expr) =>
        isNumeric(expr.type) && !isQuotient(expr.type) && !(expr.kind === 'constant' && expr.value === 0),
    )
  ) {
    context.warn(
      'INTERVAL_AS_DAYS',
      `This compares an interval with a number, which counts as days. ${advice}`,
      span,
    );
  }
  return operands.map((expr) =>
    expr.kind === 'constant' && expr.value !== null && isQuotient(expr.type)
      ? constant(lengthOfDays(expr.value as Exact, expr.type), INTERVAL, expr.span)
      : expr,
  );
}

/** Readies the operands of `+`, `-`, `%` or `/`, where an interval cannot stay one. */
export function summable(operator: string, operands: readonly Expr[], { dialect }: Context): readonly Expr[] {
  const [a, b] = operands.map(({ type }) => type);
  const isMixed = operator === '/' ? b.kind === 'interval' : operator !== '*' && [a, b].some(isNumeric);
  if (!dialect.takesVendorHabits || !isMixed) return operands;
  // Two intervals divide as microseconds, since their counts of days are rounded.
  return operands.map((expr) =>
    a.kind === 'interval' && b.kind === 'interval'
      ? apply('MICROSECONDS', [expr], expr.span, () => strict(BIGINT, unchanged))
      : inDays(expr),
  );
}

export function inDays(expr: Expr): Expr {
  return expr.type.kind === 'interval' ? convert(expr, DAY_COUNT) : expr;
}

type Product = Extract<Expression, { kind: 'binary' }> & { operator: '*' | '/' };

export function isProduct(node: Expression): node is Product {
  return node.kind === 'binary' && (node.operator === '*' || node.operator === '/');
}

/** The factors of a product that stand above the line, and those below it. */
export function fractionOf(node: Expression): Expression[][] {
  if (!isProduct(node)) return [[node], []];
  const right = fractionOf(node.right);
  if (node.operator === '/') right.reverse();
  return fractionOf(node.left).map((factors, side) => factors.concat(right[side]));
}

/** Whether it is written as an interval, and so is one in Oracle too. */
function isExplicitInterval(node: Expression): boolean {
  if (node.kind === 'sign') return isExplicitInterval(node.operand);
  if (node.kind === 'binary')
    return [node.left, node.right].every((term) => fractionOf(term)[0].some(isExplicitInterval));
  return node.kind === 'interval' || (node.kind === 'call' && node.name === 'NUMTODSINTERVAL');
}

/** Whether a product such as `(b - a) * 24 * 60` turns days into a smaller unit, and so is meant as a number. */
export function convertsDays(product: Expression): boolean {
  const [above] = fractionOf(product);
  const factor = above.reduce((all, node) => (node.kind === 'number' ? all * Number(node.text) : all), 1);
  return factor % 24 === 0 && !above.some(isExplicitInterval);
}
