import type { Dialect } from '../../engine/dialects/dialect.ts';
import type { DialectName } from '../../engine/dialects/names.ts';
import { ENDS_AN_ITEM } from '../../engine/syntax/keywords.ts';
import { parse } from '../../engine/syntax/parse.ts';
import { nodesIn } from '../../engine/syntax/walk.ts';

const QUOTES: Record<DialectName, string> = { standard: '"', flink: '`', databricks: '`' };

export function inQuotes(name: string, dialect: Dialect): string {
  const mark = QUOTES[dialect.name];
  return mark + name.replaceAll(mark, mark + mark) + mark;
}

/** A name as a query must write it: in quotes only if the dialect would otherwise misread or refuse it. */
export function spell(name: string, dialect: Dialect): string {
  const sql = `SELECT ${name} + 1 FROM t`;
  const { statements, errors } = parse(sql);
  const isPlain =
    errors.length === 0 &&
    nodesIn(statements, 'column')[0]?.name.text === name &&
    !ENDS_AN_ITEM.has(name.toUpperCase()) &&
    dialect.objections({ sql, statements }).length === 0;
  return isPlain ? name : inQuotes(name, dialect);
}
