import type { ClauseRun } from '../engine/execute/clause-run.ts';
import { sequence } from '../engine/execute/relation.ts';
import { gather } from '../engine/values/column.ts';
import { IntList } from '../engine/values/int-list.ts';
import type { Table } from '../engine/values/table.ts';
import { forEachRow, type Work } from '../engine/work.ts';
import type { Body, Contents } from './write-file.ts';

export function pickRows({ fields, columns }: Table, rows: Int32Array): Table {
  return { fields, columns: columns.map((column) => gather(column, rows)), rowCount: rows.length };
}

export function firstRows(table: Table, count: number): Table {
  return pickRows(table, sequence(0, Math.min(count, table.rowCount)));
}

/** The tables keep their columns, so that the query still compiles, but nothing of their rows is left. */
export function queryAlone({ settings, tables }: Contents): Contents {
  const emptied = (body: Body): Body => ('text' in body ? { text: '', options: {} } : firstRows(body, 0));
  return {
    settings: { ...settings, partition: undefined, step: undefined, lockstep: undefined },
    tables: tables.map(({ name, body }) => ({ name, body: emptied(body) })),
  };
}

/**
 * Only the table rows that make up one partition, in their own order, and no expected rows.
 * Undefined if the clause reads rows that are not those of the user's tables, such as groups.
 */
export function* onePartition(
  { settings, tables }: Contents,
  run: ClauseRun,
  partition: number,
): Work<Contents | undefined> {
  const { from, to } = run.partition(partition);
  const rowsByTable = new Map<Body, IntList>(tables.map(({ body }) => [body, new IntList()]));
  let isTraced = true;
  yield* forEachRow(to - from, (offset) => {
    const source = run.rows.origin(from + offset).table;
    const rows = source && rowsByTable.get(source.table);
    if (rows) rows.push(source.row);
    else isTraced = false;
  });
  if (!isTraced) return undefined;
  const excerpt = (body: Body): Body => {
    if ('text' in body) return { text: '', options: {} };
    const rows = rowsByTable.get(body)!.toArray().toSorted();
    // A union of a table with itself gives a row twice.
    return pickRows(
      body,
      rows.filter((row, index) => row !== rows[index - 1]),
    );
  };
  return {
    settings: { ...settings, partition: undefined },
    tables: tables.map(({ name, body }) => ({ name, body: excerpt(body) })),
  };
}
