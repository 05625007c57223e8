import { ValueError } from '../errors.ts';
import { quote } from '../wording.ts';
import { DAY, startOfDay, timeOfDay } from './calendar.ts';
import { absolute, divide, exactToDouble, parseScaled, powerOfTen, rescale, type Exact } from './exact.ts';
import { toText } from './render.ts';
import { readOracleMoment } from './time-masks.ts';
import { parseMoment, parseTime } from './time-text.ts';
import {
  INTEGER,
  isExact,
  isMoment,
  isNumeric,
  scaleOf,
  typeName,
  type SqlType,
  type Value,
} from './types.ts';

/** Converts a value that is not NULL. Throws a `ValueError` if it cannot. */
export type Conversion = (value: Value) => Value;

export const unchanged: Conversion = (value) => value;

/** What CAST does, or null if SQL has no such cast. */
export function castFrom(from: SqlType, to: SqlType): Conversion | null {
  const convert = conversion(from, to);
  return convert && isExact(to) ? (value) => checkRange(convert(value) as Exact, to) : convert;
}

/** Like `castFrom`, without the check that the value fits: for conversions that can only widen. */
export function conversion(from: SqlType, to: SqlType): Conversion | null {
  if (from.kind === 'null') return unchanged;
  if (from.kind === 'array' && to.kind === 'array') {
    const convert = conversion(from.element, to.element);
    return convert && ((array) => (array as Value[]).map((item) => (item === null ? null : convert(item))));
  }
  if (isNumeric(from) && isNumeric(to)) return betweenNumbers(from, to);
  if (from.kind === to.kind) return unchanged;
  if (to.kind === 'text') return (value) => toText(value, from);
  if (from.kind === 'text') return fromText(to);
  if (isMoment(from) && to.kind === 'timestamp') return unchanged;
  if (isMoment(from) && to.kind === 'date') return (value) => startOfDay(value as Exact);
  if (isMoment(from) && to.kind === 'time') return (value) => timeOfDay(value as Exact);
  if (isNumeric(from) && to.kind === 'boolean') return (value) => value !== 0;
  if (from.kind === 'boolean' && isNumeric(to)) return (value) => betweenNumbers(INTEGER, to)(Number(value));
  if (from.kind === 'interval' && isNumeric(to)) return intervalToDays(to);
  return null;
}

function betweenNumbers(from: SqlType, to: SqlType): Conversion {
  const [fromScale, toScale] = [scaleOf(from), scaleOf(to)];
  if (from.kind === 'double') {
    return to.kind === 'double' ? unchanged : (value) => fromText(to)!((value as number).toString());
  }
  if (to.kind === 'double') return (value) => exactToDouble(value as Exact, fromScale);
  return fromScale === toScale ? unchanged : (value) => rescale(value as Exact, fromScale, toScale);
}

function intervalToDays(to: SqlType): Conversion {
  if (to.kind === 'double') return (value) => Number(value) / DAY;
  return (value) => divide(rescale(value as Exact, 0, scaleOf(to)), DAY);
}

function fromText(to: SqlType): Conversion | null {
  const parse = textParser(to);
  if (!parse) return null;
  return (text) => {
    const value = parse((text as string).trim());
    if (value !== null) return value;
    const zones = /:\d\d.* [a-z]{3}/i.test(text as string) ? ' Time zones by name are not supported.' : '';
    const hint = isMoment(to) ? `${zones} Write it as \`2024-03-31\` or \`2024-03-31 14:05:00\`.` : '';
    throw new ValueError(
      'BAD_VALUE',
      `${quote(`'${text as string}'`)} is not a valid ${typeName(to)}.${hint}`,
    );
  };
}

const TRUTH_WORDS = new Map([
  ['true', true],
  ['t', true],
  ['1', true],
  ['false', false],
  ['f', false],
  ['0', false],
]);

function textParser(to: SqlType): ((text: string) => Value) | null {
  switch (to.kind) {
    case 'integer':
    case 'bigint':
    case 'decimal':
      return (text) => {
        const number = parseScaled(text);
        return number && rescale(number.unscaled, number.scale, scaleOf(to));
      };
    case 'double':
      return (text) => (parseScaled(text) || /^([+-]?Infinity|NaN)$/.test(text) ? Number(text) : null);
    case 'boolean':
      return (text) => TRUTH_WORDS.get(text.toLowerCase()) ?? null;
    case 'timestamp':
      return (text) => parseMoment(text) ?? readOracleMoment(text);
    case 'date':
      return (text) => {
        const moment = parseMoment(text) ?? readOracleMoment(text);
        return moment === null ? null : startOfDay(moment);
      };
    case 'time':
      return parseTime;
    default:
      return null;
  }
}

const BIGINT_BOUND = 2n ** 63n;

export function fitsType(value: Exact, type: SqlType): boolean {
  if (type.kind === 'decimal') return absolute(value) < powerOfTen(type.precision);
  if (type.kind === 'integer') return value >= -(2 ** 31) && value < 2 ** 31;
  return typeof value === 'number' || (value >= -BIGINT_BOUND && value < BIGINT_BOUND);
}

export function checkRange(value: Exact, type: SqlType): Exact {
  if (fitsType(value, type)) return value;
  throw new ValueError('OUT_OF_RANGE', `${quote(toText(value, type))} does not fit in ${typeName(type)}.`);
}
