import { RESERVED } from '../../../engine/syntax/keywords.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../../engine/values/calendar.ts';
import { valueAt } from '../../../engine/values/column.ts';
import { toText } from '../../../engine/values/render.ts';
import type { Table } from '../../../engine/values/table.ts';
import { INTERVAL, isExact, isInterval, type SqlType, type Value } from '../../../engine/values/types.ts';
import type { Target } from './target.ts';

export function enclose(text: string, mark: string): string {
  return mark + text.replaceAll(mark, mark + mark) + mark;
}

export const CONTROL_CHARACTERS = /[\p{Cc}\u2028\u2029]/gu;

export function hexCode(character: string): string {
  return character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
}

/** A line break is written as its code, since clients and editors change the ones that they see. */
export function standardText(text: string): string {
  if (text.search(CONTROL_CHARACTERS) < 0) return enclose(text, "'");
  const coded = text.replaceAll('\\', '\\005C').replace(CONTROL_CHARACTERS, (c) => `\\${hexCode(c)}`);
  return `U&${enclose(coded, "'")}`;
}

/** In quotes only where it must be. */
export function spellName(name: string, target: Target): string {
  const key = name.toUpperCase();
  const isPlain = /^[a-z_]\w*$/i.test(name) && !RESERVED.has(key) && !target.reserved.has(key);
  return isPlain ? name : target.quoteName(name);
}

/** `text` is how text is quoted: by the target's rules, unless Rowex is still to read the result. */
export function literal(value: Value, type: SqlType, target: Target, text = target.quoteText): string {
  if (value === null) return type.kind === 'null' ? 'NULL' : `CAST(NULL AS ${target.typeName(type)})`;
  const shown = toText(value, type);
  if (isExact(type)) return shown;
  if (isInterval(type)) return intervalLiteral(Number(value), type, target);
  if (type.kind === 'text') return text(shown);
  if (type.kind === 'boolean') return shown.toUpperCase();
  if (type.kind !== 'double') return `${type.kind.toUpperCase()} '${shown}'`;
  if (!Number.isFinite(value)) return `CAST('${shown}' AS DOUBLE)`;
  return shown.includes('e') ? shown : `${shown}e0`;
}

const UNITS = { DAY, HOUR, MINUTE, SECOND };

/** In a single unit where two digits will do, since Flink takes no more unless it is told to. */
export function intervalLiteral(length: number, type: SqlType, target: Target): string {
  const room = (count: number): string => {
    const digits = String(Math.trunc(Math.abs(count))).length;
    return target.name === 'flink' && digits > 2 ? `(${digits})` : '';
  };
  if (type.kind === 'months') return `INTERVAL '${length}' MONTH${room(length)}`;
  const [unit, size] = (length !== 0 && Object.entries(UNITS).find(([, n]) => length % n === 0)) || [
    'SECOND',
    SECOND,
  ];
  if (unit === 'DAY' || !room(length / size))
    return `INTERVAL '${length / size}' ${unit}${room(length / size)}`;
  return `INTERVAL '${toText(length, INTERVAL)}' DAY${room(length / DAY)} TO SECOND`;
}

export function mapRows<T>(
  { fields, columns, rowCount }: Table,
  cell: (value: Value, type: SqlType, row: number) => T,
): T[][] {
  return Array.from({ length: rowCount }, (_, row) =>
    fields.map(({ type }, i) => cell(valueAt(columns[i], row), type, row)),
  );
}

/** The first row fixes each column's type, and stands in for the rows of a table that has none. */
export function valuesList(table: Table, target: Target): string {
  const rows = mapRows(table, (value, type, row) => {
    if (value === null && row > 0) return 'NULL';
    const written = literal(value, type, target);
    return row === 0 && value !== null ? `CAST(${written} AS ${target.typeName(type)})` : written;
  });
  if (rows.length === 0) rows.push(table.fields.map(({ type }) => literal(null, type, target)));
  return `VALUES\n${rows.map((cells) => `  (${cells.join(', ')})`).join(',\n')}`;
}

export function columnList({ fields }: Table, target: Target): string {
  return fields.map(({ name }) => spellName(name, target)).join(', ');
}
