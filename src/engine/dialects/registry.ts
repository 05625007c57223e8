import type { Dialect } from './dialect.ts';
import { STANDARD } from './standard.ts';

const DIALECTS = { standard: STANDARD };

export type DialectName = keyof typeof DIALECTS;

export const DIALECT_NAMES = Object.keys(DIALECTS) as DialectName[];

export function dialectNamed(name: DialectName): Dialect {
  if (DIALECT_NAMES.includes(name)) return DIALECTS[name];
  throw new RangeError(`There is no dialect "${name}". Use one of: ${DIALECT_NAMES.join(', ')}.`);
}
