import { QueryError, ValueError, refuse, refuseAt } from '../errors.ts';
import type { Span } from '../span.ts';
import { castFrom, conversion, unchanged, type Conversion } from '../values/casts.ts';
import { strict, type Operation } from '../values/operation.ts';
import { BOOLEAN, typeName, type SqlType, type Value } from '../values/types.ts';
import type { Expr } from './plan.ts';

export function constant(value: Value, type: SqlType, span: Span): Expr {
  return { kind: 'constant', value, type, span };
}

/** Resolves an operation for its arguments, converts them as it asks, and folds it if all are constants. */
export function apply(name: string, operands: readonly Expr[], span: Span, resolve: () => Operation): Expr {
  const operation = refuseAt(span, resolve);
  const args = operands.map((operand, i) => convert(operand, operation.takes?.[i] ?? operand.type));
  const call: Expr = { kind: 'call', name, operation, args, type: operation.type, span };
  if (operation.isClock) return call;
  if (!args.every((arg) => arg.kind === 'constant')) return call;
  try {
    return constant(
      operation.build(
        args.map(
          ({ value }) =>
            () =>
              value,
        ),
        span,
      )(0),
      operation.type,
      span,
    );
  } catch (error) {
    // `1 / 0` is an error only on a row that reaches it.
    if (error instanceof QueryError) return call;
    throw error;
  }
}

/** The conversion that the compiler adds by itself. A literal that does not convert is refused at once. */
export function convert(expr: Expr, type: SqlType): Expr {
  if (expr.type === type) return expr;
  const change = conversion(expr.type, type) ?? noSuchCast(expr, type);
  if (expr.kind === 'constant') {
    return constant(
      expr.value === null ? null : refuseAt(expr.span, () => change(expr.value)),
      type,
      expr.span,
    );
  }
  return change === unchanged
    ? { ...expr, type }
    : apply(`AS ${typeName(type)}`, [expr], expr.span, () => strict(type, change));
}

export function cast(expr: Expr, type: SqlType, span: Span, isTry = false, rules = castFrom): Expr {
  const change = rules(expr.type, type) ?? noSuchCast(expr, type);
  const name = `${isTry ? 'TRY_CAST' : 'CAST'} AS ${typeName(type)}`;
  return apply(name, [expr], span, () => strict(type, isTry ? orNull(change) : change));
}

function orNull(change: Conversion): Conversion {
  return (value) => {
    try {
      return change(value);
    } catch (error) {
      if (error instanceof ValueError) return null;
      throw error;
    }
  };
}

function noSuchCast(expr: Expr, type: SqlType): never {
  refuse('TYPE_MISMATCH', `${typeName(expr.type)} cannot be turned into ${typeName(type)}.`, expr.span);
}

/** `place` starts the message: "WHERE needs a condition". */
export function requireCondition(expr: Expr, place: string): Expr {
  if (expr.type.kind === 'boolean' || expr.type.kind === 'null') return convert(expr, BOOLEAN);
  refuse(
    'NOT_A_CONDITION',
    `${place} needs a condition, but this is ${typeName(expr.type)}. Compare it with something.`,
    expr.span,
  );
}
