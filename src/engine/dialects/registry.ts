import { DATABRICKS } from './databricks.ts';
import type { Dialect } from './dialect.ts';
import { FLINK } from './flink/flink.ts';
import { DIALECT_NAMES, type DialectName } from './names.ts';
import { STANDARD } from './standard.ts';

export { DIALECT_NAMES, type DialectName };

const DIALECTS: Record<DialectName, Dialect> = { standard: STANDARD, flink: FLINK, databricks: DATABRICKS };

export function dialectNamed(name: DialectName): Dialect {
  if (DIALECT_NAMES.includes(name)) return DIALECTS[name];
  throw new RangeError(`There is no dialect "${name}". Use one of: ${DIALECT_NAMES.join(', ')}.`);
}
