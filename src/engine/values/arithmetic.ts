import { ValueError } from '../errors.ts';
import { checkRange } from './casts.ts';
import {
  absolute,
  add,
  divide,
  multiply,
  negate,
  powerOfTen,
  remainder,
  rescale,
  subtract,
  type Exact,
} from './exact.ts';
import { strict, type Operand, type Operation } from './operation.ts';
import { timeArithmetic } from './time-arithmetic.ts';
import {
  BIGINT,
  DOUBLE,
  INTEGER,
  MAX_PRECISION,
  asDecimal,
  commonNumericType,
  decimal,
  isInterval,
  isNumeric,
  isWhole,
  scaleOf,
  typeName,
  type DecimalType,
  type SqlType,
} from './types.ts';

export type ArithmeticOperator = '+' | '-' | '*' | '/' | '%';

const ON_DOUBLES: Record<ArithmeticOperator, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
};

export const ON_EXACTS = { '+': add, '-': subtract, '*': multiply, '%': remainder };

export function arithmetic(operator: ArithmeticOperator, left: Operand, right: Operand): Operation {
  const [a, b] = [left.type, right.type].map((type) => (type.kind === 'null' ? INTEGER : type));
  if (!isNumeric(a) || !isNumeric(b)) {
    return (
      timeArithmetic(operator, { ...left, type: a }, { ...right, type: b }) ?? unsupported(operator, a, b)
    );
  }
  if (a.kind === 'double' || b.kind === 'double')
    return strict(DOUBLE, ON_DOUBLES[operator], [DOUBLE, DOUBLE]);
  if (operator === '/') return quotient(a, b, quotientType(a));
  if (isWhole(a) && isWhole(b)) {
    const apply = ON_EXACTS[operator];
    return strict(BIGINT, (x: Exact, y: Exact) => checkRange(apply(x, y), BIGINT));
  }
  if (operator === '*') return product(asDecimal(a), asDecimal(b));
  const common = asDecimal(commonNumericType(a, b));
  return strict(decimal(common.precision + 1, common.scale, common.trimmed), ON_EXACTS[operator], [
    common,
    common,
  ]);
}

/** The type of `/` and AVG on exact numbers: at least 12 places, shown without trailing zeros. */
export function quotientType(dividend: SqlType): DecimalType {
  return decimal(MAX_PRECISION, Math.min(MAX_PRECISION, Math.max(12, scaleOf(dividend) + 6)), true);
}

function quotient(a: SqlType, b: SqlType, type: SqlType): Operation {
  const shift = scaleOf(type) + scaleOf(b) - scaleOf(a);
  return strict(type, (x: Exact, y: Exact) => divide(rescale(x, 0, shift), y));
}

function product(a: DecimalType, b: DecimalType): Operation {
  const fullScale = a.scale + b.scale;
  const type = decimal(a.precision + b.precision, Math.min(fullScale, MAX_PRECISION), a.trimmed || b.trimmed);
  const bound = powerOfTen(MAX_PRECISION + type.scale);
  return strict(type, (x: Exact, y: Exact) => {
    const result = rescale(multiply(x, y), fullScale, type.scale);
    if (typeof result === 'number' || absolute(result) < bound) return result;
    throw new ValueError(
      'OUT_OF_RANGE',
      `The product has more than ${MAX_PRECISION} digits. Cast to DOUBLE first.`,
    );
  });
}

export function signed(operator: '+' | '-', { type }: Operand): Operation {
  if (!isNumeric(type) && !isInterval(type) && type.kind !== 'null') {
    throw new ValueError(
      'TYPE_MISMATCH',
      `A sign needs a number or an interval, but this is ${typeName(type)}.`,
    );
  }
  return strict(type, operator === '-' ? negate : (value: Exact) => value);
}

function unsupported(operator: string, a: SqlType, b: SqlType): never {
  const hasText = a.kind === 'text' || b.kind === 'text';
  const advice = hasText ? ' Join text with `||`, or CAST it to a number or a time.' : '';
  throw new ValueError('TYPE_MISMATCH', `There is no ${typeName(a)} ${operator} ${typeName(b)}.${advice}`);
}
