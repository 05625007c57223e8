import type { RowRange } from '../../engine/match/matches.ts';
import type { Work } from '../../engine/work.ts';
import { gridRows, type GridRow } from '../../explain/grid-rows.ts';
import type { Mark } from '../../explain/marks.ts';
import type { OutputFormat } from '../../formats/write.ts';
import { Topic, type ClauseAddress } from '../services.ts';
import type { CellAddress, Rewrite, TableChange } from '../table-edits.ts';
import type { TableService, TableStatus } from '../table-service.ts';

/** Rows of a grid, and the number of the first. */
export interface GridPage {
  readonly from: number;
  readonly rows: readonly GridRow[];
}

/** The id of one of the user's tables, or the name of one that the script creates. */
export type TableKey = number | string;

/** Where a row or a match stands in the two tables. */
export interface Whereabouts {
  readonly source?: { readonly table: TableKey; readonly row: number };
  readonly resultRow?: number;
}

/** About the tables and the result. */
export class GridQuestions extends Topic {
  loadTable(source: Parameters<TableService['load']>[0]): Work<TableStatus> {
    return this.services.tables.load(source);
  }

  async cellText({ table, row, column }: CellAddress): Promise<Work<string | undefined> | undefined> {
    const { cellText } = await import('../../formats/edit.ts');
    const source = this.services.tables.sourceOf(table);
    return source && cellText(source.text, source.options, row, column);
  }

  async changedTable({
    table,
    change,
  }: {
    table: number;
    change: TableChange;
  }): Promise<Work<Rewrite> | undefined> {
    const { rewrite } = await import('../table-edits.ts');
    const source = this.services.tables.sourceOf(table);
    return source && rewrite(source, change);
  }

  /** `version` only makes the page ask again when the table has been read anew. */
  *tableRows({
    table: key,
    range,
    run,
    clause = 0,
  }: Partial<ClauseAddress> & { table: TableKey; version: number; range: RowRange }): Work<
    GridPage | undefined
  > {
    const view = this.services.runs.get(run);
    const table =
      typeof key === 'number'
        ? this.services.tables.get(key)
        : view?.script.createdTables.find(({ name }) => name === key)?.table;
    if (!table) return undefined;
    return {
      from: range.from,
      rows: view ? yield* view.tableRows(table, range, clause) : gridRows(table, range, () => undefined),
    };
  }

  resultRows({ run, clause, range }: ClauseAddress & { range: RowRange }): GridPage | undefined {
    const view = this.services.runs.get(run);
    return view && { from: range.from, rows: view.resultRows(range, clause) };
  }

  *whereabouts({ run, clause, mark }: ClauseAddress & { mark: Mark }): Work<Whereabouts | undefined> {
    const view = this.services.runs.get(run);
    if (!view) return undefined;
    const source = view.sourceOf(clause, mark);
    const table =
      source &&
      (this.services.tables.idOf(source.table) ??
        view.script.createdTables.find((created) => created.table === source.table)?.name);
    return {
      source: table === undefined ? undefined : { table, row: source!.row },
      resultRow: yield* view.resultRowOf(clause, mark),
    };
  }

  async resultFile({ run, format }: { run: number; format: OutputFormat }): Promise<Work<Blob> | undefined> {
    const { writeTable } = await import('../../formats/write.ts');
    const result = this.services.runs.get(run)?.script.result;
    return result && asBlob(writeTable(result, format));
  }
}

function* asBlob(chunks: Work<string[]>): Work<Blob> {
  return new Blob(yield* chunks);
}
