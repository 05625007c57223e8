import { ValueError } from '../../errors.ts';
import { ON_EXACTS, arithmetic, type ArithmeticOperator } from '../../values/arithmetic.ts';
import { DAY } from '../../values/calendar.ts';
import { comparison, type ComparisonOperator } from '../../values/comparisons.ts';
import { divide, multiply, remainder, rescale, subtract, type Exact } from '../../values/exact.ts';
import { concatenation } from '../../values/functions/text.ts';
import { strict, type Operand, type Operation } from '../../values/operation.ts';
import {
  DATE,
  MAX_PRECISION,
  asDecimal,
  commonNumericType,
  decimal,
  isExact,
  isInterval,
  isMoment,
  isNumeric,
  isWhole,
  typeName,
  type DecimalType,
  type SqlType,
} from '../../values/types.ts';
import { confine } from './casts.ts';

export function flinkArithmetic(operator: ArithmeticOperator, left: Operand, right: Operand): Operation {
  const [a, b] = [left.type, right.type];
  if (isWhole(a) && isWhole(b)) return onIntegers(operator, operator === '%' ? b : commonNumericType(a, b));
  if (isExact(a) && isExact(b)) return onDecimals(operator, asDecimal(a), asDecimal(b));
  if (operator === '%' && (a.kind === 'double' || b.kind === 'double')) {
    throw mismatch('Flink has no remainder of a DOUBLE. CAST it to DECIMAL first.');
  }
  if (isTime(a) && isTime(b)) {
    throw mismatch(
      'Flink cannot add or subtract two times. For the gap, write `TIMESTAMPDIFF(SECOND, earlier, later)`.',
    );
  }
  if ((isTime(a) && !isInterval(b)) || (isTime(b) && !isInterval(a))) {
    throw mismatch("Flink moves a time only by an interval, as in `ts + INTERVAL '1' DAY`.");
  }
  if (a.kind === 'date' && b.kind === 'interval' && (operator === '+' || operator === '-')) {
    return strict(DATE, (date: Exact, length: Exact) =>
      ON_EXACTS[operator](date, subtract(length, remainder(length, DAY))),
    );
  }
  return arithmetic(operator, left, right);
}

function isTime(type: SqlType): boolean {
  return isMoment(type) || type.kind === 'time';
}

function mismatch(message: string): ValueError {
  return new ValueError('TYPE_MISMATCH', message);
}

function onIntegers(operator: ArithmeticOperator, type: SqlType): Operation {
  const apply =
    operator === '/' ? (x: Exact, y: Exact): Exact => divide(x, y, 'towardZero') : ON_EXACTS[operator];
  return strict(type, (x: Exact, y: Exact) => confine(apply(x, y), type));
}

function onDecimals(operator: ArithmeticOperator, a: DecimalType, b: DecimalType): Operation {
  const [wholeA, wholeB] = [a.precision - a.scale, b.precision - b.scale];
  if (operator === '/') {
    const type = fitting(wholeA + b.scale, Math.max(LEAST_PLACES, a.scale + b.precision + 1));
    return strict(type, (x: Exact, y: Exact) =>
      confine(divide(rescale(x, 0, type.scale + b.scale), rescale(y, 0, a.scale)), type),
    );
  }
  if (operator === '*') {
    const type = fitting(wholeA + wholeB + 1, a.scale + b.scale);
    return strict(type, (x: Exact, y: Exact) =>
      confine(rescale(multiply(x, y), a.scale + b.scale, type.scale), type),
    );
  }
  const scale = Math.max(a.scale, b.scale);
  const type = fitting(operator === '%' ? Math.min(wholeA, wholeB) : Math.max(wholeA, wholeB) + 1, scale);
  const apply = ON_EXACTS[operator];
  return strict(type, (x: Exact, y: Exact) =>
    confine(rescale(apply(rescale(x, a.scale, scale), rescale(y, b.scale, scale)), scale, type.scale), type),
  );
}

/** The places that a quotient or a mean has at least. */
export const LEAST_PLACES = 6;

/** Where the digits are too many, Flink gives up places, but not below six. */
function fitting(wholeDigits: number, scale: number): DecimalType {
  return decimal(wholeDigits + scale, Math.min(scale, Math.max(LEAST_PLACES, MAX_PRECISION - wholeDigits)));
}

export function flinkComparison(operator: ComparisonOperator, left: Operand, right: Operand): Operation {
  const number = [left, right].find(({ type }) => isNumeric(type));
  const text = [left, right].find(({ type }) => type.kind === 'text');
  if (!number || !text) return comparison(operator, left, right);
  if (operator === '=' || operator === '<>') {
    throw mismatch(
      `Flink does not test ${typeName(number.type)} and text for equality. Remove the quotes, or CAST one side.`,
    );
  }
  return comparison(operator, { type: number.type }, { type: number.type });
}

export function flinkConcatenation(operands: readonly Operand[]): Operation {
  const other = operands.find(({ type }) => type.kind !== 'text' && type.kind !== 'null');
  if (other)
    throw mismatch(
      `Flink joins only text, but this has ${typeName(other.type)}. Write \`CAST(value AS STRING)\`.`,
    );
  return concatenation(operands);
}
