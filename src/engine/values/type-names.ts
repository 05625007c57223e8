import { ValueError } from '../errors.ts';
import { didYouMean, quote } from '../wording.ts';
import {
  BIGINT,
  BOOLEAN,
  DATE,
  DAY_COUNT,
  DOUBLE,
  INTEGER,
  MAX_PRECISION,
  TEXT,
  TIME,
  TIMESTAMP,
  decimal,
  type SqlType,
} from './types.ts';

const SPELLINGS: [SqlType, string][] = [
  [INTEGER, 'INTEGER INT SMALLINT TINYINT'],
  [BIGINT, 'BIGINT INT64 LONG'],
  [DOUBLE, 'DOUBLE FLOAT FLOAT64 REAL BINARY_DOUBLE BINARY_FLOAT'],
  [TEXT, 'VARCHAR VARCHAR2 NVARCHAR NVARCHAR2 NCHAR CLOB CHAR CHARACTER STRING TEXT'],
  [BOOLEAN, 'BOOLEAN BOOL'],
  [DATE, 'DATE'],
  [TIME, 'TIME'],
  [TIMESTAMP, 'TIMESTAMP TIMESTAMP_NTZ TIMESTAMP_LTZ TIMESTAMP_TZ TIMESTAMPTZ DATETIME'],
];
const PLAIN_TYPES = new Map(
  SPELLINGS.flatMap(([type, names]) => names.split(' ').map((name) => [name, type])),
);
const DECIMAL_NAMES = ['DECIMAL', 'NUMERIC', 'NUMBER', 'DEC', 'BIGNUMERIC'];

/** The type that SQL spells as `name(sizes)`. Lengths of text and precisions of time are not enforced. */
export function typeFromName(name: string, sizes: readonly number[] = []): SqlType {
  const upper = name.toUpperCase();
  const plain = PLAIN_TYPES.get(upper);
  if (plain) return plain;
  if (!DECIMAL_NAMES.includes(upper)) {
    const guess = didYouMean(name, [...PLAIN_TYPES.keys(), ...DECIMAL_NAMES]);
    throw new ValueError('UNKNOWN_TYPE', `There is no type ${quote(name)}.${guess}`);
  }
  // With no size given, keep fractions: rounding them away silently would change the matches.
  if (sizes.length === 0) return DAY_COUNT;
  const [precision, scale = 0] = sizes;
  if (precision < 1 || precision > MAX_PRECISION || scale > precision) {
    const rule = `a precision from 1 to ${MAX_PRECISION}, and a scale no larger than that`;
    throw new ValueError('UNKNOWN_TYPE', `${upper} takes ${rule}.`);
  }
  return decimal(precision, scale);
}
