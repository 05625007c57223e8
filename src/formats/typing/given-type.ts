import { ValueError } from '../../engine/errors.ts';
import { typeFromName } from '../../engine/values/type-names.ts';
import type { SqlType } from '../../engine/values/types.ts';
import { quote } from '../../engine/wording.ts';
import type { ReadOptions } from '../options.ts';
import { TableError } from '../table-error.ts';

const SIZED_NAME = /^(\w+) *\( *(\d+) *(?:, *(\d+) *)?\)$/;

/** The type that the options give a column. A DECIMAL with no size comes back `trimmed`. */
export function givenType(column: string, { types = {} }: ReadOptions): SqlType | undefined {
  const [, spelled] =
    Object.entries(types).find(([name]) => name.toUpperCase() === column.toUpperCase()) ?? [];
  if (spelled === undefined) return undefined;
  const [, name = spelled.trim(), ...sizes] = SIZED_NAME.exec(spelled.trim()) ?? [];
  try {
    return typeFromName(name, sizes.filter(Boolean).map(Number));
  } catch (error) {
    throw error instanceof ValueError ? new TableError(`For ${quote(column)}: ${error.message}`) : error;
  }
}
