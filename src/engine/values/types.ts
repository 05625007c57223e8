/**
 * A value as the engine holds it. Its type says what it means:
 * - INTEGER, BIGINT and DECIMAL are an `Exact` count of the smallest unit (1.50 at scale 2 is 150);
 * - DATE and TIMESTAMP are `Exact` microseconds since 1970, TIME since midnight, an interval its length;
 * - an interval of years and months is a number of months.
 */
export type Value = null | boolean | number | bigint | string | readonly Value[];

export interface DecimalType {
  readonly kind: 'decimal';
  readonly precision: number;
  readonly scale: number;
  /** Shown without trailing zeros, because the scale is the engine's choice, as for a quotient. */
  readonly trimmed?: boolean;
}

type PlainKind =
  | 'null'
  | 'boolean'
  | 'integer'
  | 'bigint'
  | 'double'
  | 'text'
  | 'date'
  | 'time'
  | 'timestamp'
  | 'interval'
  | 'months';

export type SqlType =
  { readonly kind: PlainKind } | DecimalType | { readonly kind: 'array'; readonly element: SqlType };

/** The type of a bare NULL, which fits anywhere. */
export const NULL_TYPE: SqlType = { kind: 'null' };
export const BOOLEAN: SqlType = { kind: 'boolean' };
export const INTEGER: SqlType = { kind: 'integer' };
export const BIGINT: SqlType = { kind: 'bigint' };
export const DOUBLE: SqlType = { kind: 'double' };
export const TEXT: SqlType = { kind: 'text' };
export const DATE: SqlType = { kind: 'date' };
export const TIME: SqlType = { kind: 'time' };
export const TIMESTAMP: SqlType = { kind: 'timestamp' };
export const INTERVAL: SqlType = { kind: 'interval' };
export const MONTHS: SqlType = { kind: 'months' };

export const MAX_PRECISION = 38;

export function decimal(precision: number, scale: number, trimmed = false): DecimalType {
  return { kind: 'decimal', precision: Math.min(precision, MAX_PRECISION), scale, trimmed };
}

/** Oracle's bare NUMBER, which is also what an interval becomes when it is used as a number of days. */
export const DAY_COUNT = decimal(MAX_PRECISION, 12, true);

export function isWhole(type: SqlType): boolean {
  return type.kind === 'integer' || type.kind === 'bigint';
}

export function isExact(type: SqlType): boolean {
  return isWhole(type) || type.kind === 'decimal';
}

export function isNumeric(type: SqlType): boolean {
  return isExact(type) || type.kind === 'double';
}

/** A point in time: a DATE or a TIMESTAMP. */
export function isMoment(type: SqlType): boolean {
  return type.kind === 'date' || type.kind === 'timestamp';
}

export function isInterval(type: SqlType): boolean {
  return type.kind === 'interval' || type.kind === 'months';
}

/** The DECIMAL that holds every value of an exact type. */
export function asDecimal(type: SqlType): DecimalType {
  return type.kind === 'decimal' ? type : decimal(type.kind === 'bigint' ? 19 : 10, 0);
}

export function scaleOf(type: SqlType): number {
  return type.kind === 'decimal' ? type.scale : 0;
}

const NAMES: Record<PlainKind, string> = {
  null: 'NULL',
  boolean: 'BOOLEAN',
  integer: 'INTEGER',
  bigint: 'BIGINT',
  double: 'DOUBLE',
  text: 'VARCHAR',
  date: 'DATE',
  time: 'TIME',
  timestamp: 'TIMESTAMP',
  interval: 'INTERVAL DAY TO SECOND',
  months: 'INTERVAL YEAR TO MONTH',
};

export function typeName(type: SqlType): string {
  if (type.kind === 'decimal') return `DECIMAL(${type.precision},${type.scale})`;
  return type.kind === 'array' ? `ARRAY(${typeName(type.element)})` : NAMES[type.kind];
}

/** The type that holds the values of both, or null if there is none. */
export function commonType(a: SqlType, b: SqlType): SqlType | null {
  if (a.kind === 'null') return b;
  if (b.kind === 'null') return a;
  if (isNumeric(a) && isNumeric(b)) return commonNumericType(a, b);
  if (a.kind === 'array' && b.kind === 'array') {
    const element = commonType(a.element, b.element);
    return element && { kind: 'array', element };
  }
  if (a.kind === b.kind) return a;
  return isMoment(a) && isMoment(b) ? TIMESTAMP : null;
}

export function commonNumericType(a: SqlType, b: SqlType): SqlType {
  if (a.kind === 'double' || b.kind === 'double') return DOUBLE;
  if (isWhole(a) && isWhole(b)) return a.kind === 'bigint' ? a : b;
  const [left, right] = [asDecimal(a), asDecimal(b)];
  const scale = Math.max(left.scale, right.scale);
  const wholeDigits = Math.max(left.precision - left.scale, right.precision - right.scale);
  return decimal(wholeDigits + scale, scale, left.trimmed || right.trimmed);
}
