import { ValueError } from '../../errors.ts';
import { castFrom, checkRange, conversion, fitsType, type Conversion } from '../../values/casts.ts';
import { narrow, parseScaled, rescale, type Exact } from '../../values/exact.ts';
import { readOracleMoment } from '../../values/time-masks.ts';
import { formatTimestamp } from '../../values/time-text.ts';
import { typeFromName } from '../../values/type-names.ts';
import {
  TEXT,
  decimal,
  isExact,
  isMoment,
  isWhole,
  scaleOf,
  typeName,
  type SqlType,
} from '../../values/types.ts';
import { quote } from '../../wording.ts';

const FOREIGN_TYPE_NAMES = new Set(
  'INT64 LONG FLOAT64 VARCHAR2 NVARCHAR TEXT BOOL TIMESTAMP_NTZ DATETIME NUMBER NVARCHAR2 NCHAR CLOB BINARY_DOUBLE BINARY_FLOAT TIMESTAMP_TZ TIMESTAMPTZ BIGNUMERIC'.split(
    ' ',
  ),
);

export function flinkTypeNamed(name: string, sizes: readonly number[]): SqlType {
  const type = typeFromName(name, sizes);
  if (FOREIGN_TYPE_NAMES.has(name.toUpperCase())) {
    throw new ValueError('UNKNOWN_TYPE', `Flink has no type ${quote(name)}. Write ${typeName(type)}.`);
  }
  return type.kind === 'decimal' && sizes.length === 0 ? decimal(10, 0) : type;
}

/** What becomes of a result that does not fit: an integer wraps round, as in Java, and a DECIMAL is NULL. */
export function confine(value: Exact, type: SqlType): Exact | null {
  if (fitsType(value, type)) return value;
  return isWhole(type) ? narrow(BigInt.asIntN(bitsOf(type), BigInt(value))) : null;
}

function bitsOf({ kind }: SqlType): number {
  return kind === 'integer' ? 32 : 64;
}

export function flinkCast(from: SqlType, to: SqlType): Conversion | null {
  if (to.kind === 'text') return toJavaText(from) ?? castFrom(from, to);
  if (isWhole(to)) return toWhole(from, to) ?? castFrom(from, to);
  if (from.kind === 'text' && isMoment(to)) return fromIsoText(to);
  if (to.kind !== 'decimal') return castFrom(from, to);
  const convert = conversion(from, to);
  return convert && ((value) => confine(convert(value) as Exact, to));
}

function fromIsoText(to: SqlType): Conversion {
  const read = castFrom(TEXT, to)!;
  return (text) => {
    if (readOracleMoment(text as string) === null) return read(text);
    throw new ValueError('BAD_VALUE', 'Flink reads no names of months. Write the date as `2024-03-31`.');
  };
}

/** Always cuts toward zero. What happens to a number that is too large depends on where it comes from. */
function toWhole(from: SqlType, to: SqlType): Conversion | undefined {
  if (isExact(from)) return (value) => confine(rescale(value as Exact, scaleOf(from), 0, 'towardZero'), to);
  if (from.kind === 'double') {
    const bound = 2n ** BigInt(bitsOf(to) - 1);
    return (value) => {
      const whole = Math.trunc(value as number) || 0;
      return narrow(whole >= bound ? bound - 1n : whole < -bound ? -bound : BigInt(whole));
    };
  }
  if (from.kind !== 'text') return undefined;
  return (value) => {
    const text = value as string;
    const number = /e/i.test(text) ? null : parseScaled(text.trim());
    if (number) return checkRange(rescale(number.unscaled, number.scale, 0, 'towardZero'), to);
    throw new ValueError(
      'BAD_VALUE',
      `${quote(`'${text}'`)} is not a valid ${typeName(to)}. TRY_CAST gives NULL instead.`,
    );
  };
}

function toJavaText({ kind }: SqlType): Conversion | undefined {
  if (kind === 'boolean') return (value) => (value ? 'TRUE' : 'FALSE');
  if (kind === 'double') return (value) => doubleToText(value as number);
  if (kind === 'timestamp') return (value) => formatTimestamp(value as Exact).replace(/:\d\d$/, '$&.000');
  return undefined;
}

/** Java always shows a fraction, and uses an exponent outside 0.001 to 10 million. */
function doubleToText(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  if (Object.is(value, -0)) return '-0.0';
  const size = Math.abs(value);
  const isPlain = size === 0 || (size >= 1e-3 && size < 1e7);
  const [digits, exponent] = (isPlain ? String(value) : value.toExponential()).split('e');
  return `${digits}${digits.includes('.') ? '' : '.0'}${isPlain ? '' : `E${Number(exponent)}`}`;
}
