import { DAY, MILLISECOND, addMonths, checkMoment, timeOfDay } from './calendar.ts';
import { add, divide, multiply, negate, powerOfTen, remainder, subtract, type Exact } from './exact.ts';
import { strict, type Operand, type Operation } from './operation.ts';
import {
  INTEGER,
  INTERVAL,
  MAX_PRECISION,
  TIME,
  TIMESTAMP,
  decimal,
  isExact,
  isInterval,
  isMoment,
  isNumeric,
  isWhole,
  scaleOf,
  type SqlType,
} from './types.ts';

/** What a DOUBLE becomes when it scales a length of time. */
const FRACTION = decimal(MAX_PRECISION, 15);

/** Arithmetic where a side is a date, a time or an interval. Null if SQL has no such operation. */
export function timeArithmetic(operator: string, left: Operand, right: Operand): Operation | null {
  const [a, b] = [left.type, right.type];
  if (operator === '+') return shift(left, right, 1) ?? swapped(shift(right, left, 1));
  if (operator === '-') return difference(a, b) ?? shift(left, right, -1);
  if (operator === '*') return stretch(a, b, multiplyBy) ?? swapped(stretch(b, a, multiplyBy));
  return operator === '/' ? stretch(a, b, divideBy) : null;
}

function swapped(operation: Operation | null): Operation | null {
  if (!operation) return null;
  const { type, takes, build } = operation;
  return { type, takes: [takes?.[1], takes?.[0]], build: ([a, b], span) => build([b, a], span) };
}

function difference(a: SqlType, b: SqlType): Operation | null {
  if (a.kind === 'date' && b.kind === 'date') {
    return strict(INTEGER, (x: Exact, y: Exact) => divide(subtract(x, y), DAY));
  }
  const areAlike = (isMoment(a) && isMoment(b)) || (a.kind === 'time' && b.kind === 'time');
  return areAlike ? strict(INTERVAL, subtract) : null;
}

function shift({ type: base }: Operand, amount: Operand, sign: 1 | -1): Operation | null {
  const move = sign > 0 ? add : subtract;
  const { kind } = amount.type;
  if (isInterval(base)) return kind === base.kind ? strict(base, move) : null;
  if (base.kind === 'time' && kind === 'interval') {
    return strict(TIME, (time: Exact, length: Exact) => timeOfDay(move(time, length)));
  }
  if (!isMoment(base)) return null;
  if (kind === 'months') {
    return strict(base, (moment: Exact, months: Exact) =>
      addMonths(moment, Number(sign > 0 ? months : negate(months))),
    );
  }
  if (kind === 'interval') {
    const isWholeDays = amount.value != null && remainder(amount.value as Exact, DAY) === 0;
    return strict(isWholeDays ? base : TIMESTAMP, (moment: Exact, length: Exact) =>
      checkMoment(move(moment, length)),
    );
  }
  if (!isNumeric(amount.type)) return null;
  const days = exactly(amount.type);
  const addDays = (moment: Exact, count: Exact): Exact =>
    checkMoment(move(moment, lengthOfDays(count, days)));
  return strict(isWhole(days) ? base : TIMESTAMP, addDays, [undefined, days]);
}

/** To the nearest millisecond, so that `1 / 24 / 60` is a minute although the quotient is rounded. */
export function lengthOfDays(count: Exact, type: SqlType): Exact {
  return multiply(multiplyBy(DAY / MILLISECOND, count, scaleOf(type)), MILLISECOND);
}

type Scaling = (length: Exact, factor: Exact, scale: number) => Exact;

const multiplyBy: Scaling = (length, factor, scale) => divide(multiply(length, factor), powerOfTen(scale));
const divideBy: Scaling = (length, factor, scale) => divide(multiply(length, powerOfTen(scale)), factor);

function stretch(interval: SqlType, factor: SqlType, scaling: Scaling): Operation | null {
  if (!isInterval(interval) || !isNumeric(factor)) return null;
  const exact = exactly(factor);
  return strict(interval, (length: Exact, by: Exact) => scaling(length, by, scaleOf(exact)), [
    undefined,
    exact,
  ]);
}

function exactly(type: SqlType): SqlType {
  return isExact(type) ? type : FRACTION;
}
