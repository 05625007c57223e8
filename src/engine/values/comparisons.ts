import { compareValues, keyOf } from './compare.ts';
import type { Evaluator, Operand, Operation } from './operation.ts';
import { BOOLEAN, MAX_PRECISION, decimal, isNumeric, type SqlType, type Value } from './types.ts';
import { unify } from './unify.ts';

export type ComparisonOperator = '=' | '<>' | '<' | '<=' | '>' | '>=';

function holds(operator: ComparisonOperator, a: NonNullable<Value>, b: NonNullable<Value>): boolean {
  switch (operator) {
    case '=':
      return a === b;
    case '<>':
      return a !== b;
    case '<':
      return a < b;
    case '<=':
      return a <= b;
    case '>':
      return a > b;
    case '>=':
      return a >= b;
  }
}

/** An interval that meets a number counts as days, which is how DATE minus DATE is counted. */
const DAYS = decimal(MAX_PRECISION, 12);

export function comparedType(operands: readonly Operand[]): SqlType {
  const hasNumber = operands.some(({ type }) => isNumeric(type));
  const comparable = operands.map((operand) =>
    hasNumber && operand.type.kind === 'interval' ? { type: DAYS } : operand,
  );
  return unify(comparable, 'compared');
}

export function comparison(operator: ComparisonOperator, left: Operand, right: Operand): Operation {
  const type = comparedType([left, right]);
  const needsOrdering =
    type.kind === 'array' || (type.kind === 'text' && operator !== '=' && operator !== '<>');
  const build = ([first, second]: readonly Evaluator[]): Evaluator => {
    return (row) => {
      const a = first(row);
      const b = second(row);
      if (a === null || b === null) return null;
      return needsOrdering ? holds(operator, compareValues(a, b), 0) : holds(operator, a, b);
    };
  };
  return { type: BOOLEAN, takes: [type, type], form: { kind: 'comparison', operator }, build };
}

/** `x BETWEEN low AND high`: false if either bound rules x out, even when the other is NULL. */
export function between(operands: readonly Operand[]): Operation {
  const type = comparedType(operands);
  const build = ([subject, lower, upper]: readonly Evaluator[]): Evaluator => {
    return (row) => {
      const [value, low, high] = [subject(row), lower(row), upper(row)];
      if (value === null) return null;
      if (
        (low !== null && compareValues(value, low) < 0) ||
        (high !== null && compareValues(value, high) > 0)
      )
        return false;
      return low === null || high === null ? null : true;
    };
  };
  return { type: BOOLEAN, takes: [type, type, type], form: { kind: 'between' }, build };
}

export function distinctFrom(left: Operand, right: Operand): Operation {
  const type = comparedType([left, right]);
  return {
    type: BOOLEAN,
    takes: [type, type],
    build:
      ([a, b]) =>
      (row) =>
        compareValues(a(row), b(row)) !== 0,
  };
}

/** `x IN (a, b, …)`: NULL rather than false if x or any of the others is NULL. */
export function membership(operands: readonly Operand[]): Operation {
  const type = comparedType(operands);
  const isFixedList = operands.slice(1).every(({ value }) => value !== undefined);
  const build = ([subject, ...items]: readonly Evaluator[]): Evaluator => {
    const itemsAt = (row: number): Set<Value> => new Set(items.map((item) => keyOf(item(row))));
    const fixed = isFixedList ? itemsAt(0) : null;
    return (row) => isAmong(subject(row), fixed ?? itemsAt(row));
  };
  return { type: BOOLEAN, takes: operands.map(() => type), build };
}

export function isAmong(value: Value, keys: ReadonlySet<Value>): boolean | null {
  if (value === null) return keys.size === 0 ? false : null;
  return keys.has(keyOf(value)) || (keys.has(null) ? null : false);
}
