import { dialectNamed, type DialectName } from './engine/dialects/registry.ts';
import { runScript } from './engine/run-script.ts';
import { placeOf } from './engine/span.ts';
import { valueAt } from './engine/values/column.ts';
import { toJson, type JsonValue } from './engine/values/render.ts';
import type { Table } from './engine/values/table.ts';
import { typeName } from './engine/values/types.ts';
import { drain } from './engine/work.ts';

export interface RunOptions {
  /** `standard` unless given. */
  readonly dialect?: DialectName;
  /** Tables from `readTable`, by the names that the query uses. */
  readonly tables?: Readonly<Record<string, Table>>;
  /** The budget for matching, as a multiple of the usual one, which is worth about ten seconds. */
  readonly budget?: number;
  /** For Flink, how many seconds the watermark trails the latest row. It overrides WATERMARK FOR. */
  readonly delay?: number;
}

export interface Result {
  readonly columns: { name: string; type: string }[];
  readonly rows: JsonValue[][];
  readonly warnings: string[];
}

function isTable(value: unknown): boolean {
  const { fields, columns, rowCount } = (value ?? {}) as Partial<Table>;
  return (
    Number.isInteger(rowCount) &&
    Array.isArray(fields) &&
    Array.isArray(columns) &&
    fields.length === columns.length &&
    columns.every((column) => Object.values(column ?? {}).some((part) => ArrayBuffer.isView(part)))
  );
}

/** Runs a query, or a script that ends in one. Throws `QueryError` if it is refused or fails. */
export function run(
  sql: string,
  { dialect = 'standard', tables = {}, budget, delay }: RunOptions = {},
): Result {
  if (typeof sql !== 'string') throw new TypeError(`run takes the query as a string, but got ${typeof sql}.`);
  if (Object.prototype.toString.call(tables) !== '[object Object]' || isTable(tables)) {
    throw new TypeError('`tables` must be an object of tables by name, as in `{ ticks: readTable(text) }`.');
  }
  const named = Object.entries(tables).map(([name, table]) => {
    if (isTable(table)) return { name, table };
    throw new TypeError(
      `\`tables.${name}\` is not a table. Make one with \`readTable(text)\`; for an array of objects, \`readTable(JSON.stringify(rows))\`.`,
    );
  });
  const { result, error, warnings } = drain(
    runScript(sql, { dialect: dialectNamed(dialect), tables: named, budget, delay }),
  );
  if (error) throw Object.assign(error, placeOf(sql, error.span.from));
  const { fields, columns, rowCount } = result;
  return {
    columns: fields.map(({ name, type }) => ({ name, type: typeName(type) })),
    rows: Array.from({ length: rowCount }, (_, row) =>
      fields.map(({ type }, i) => toJson(valueAt(columns[i], row), type)),
    ),
    warnings: warnings.map(({ message }) => message),
  };
}
