import type { Table } from '../engine/values/table.ts';
import type { Work } from '../engine/work.ts';
import { shapeOf, type GridShape } from '../explain/grid-rows.ts';
import { cellText, editCell, reorderRows } from '../formats/edit.ts';
import { TableError, readText, type Choice, type Reading, type ReadOptions } from '../formats/read.ts';
import { orderOf, type Reordering } from '../formats/row-order.ts';
import type { WorkspaceTable } from '../workspace/workspace.ts';

export type TableStatus =
  | ({ readonly kind: 'read'; readonly shape: GridShape } & Omit<Reading, 'table'>)
  | { readonly kind: 'blank' }
  | {
      readonly kind: 'unreadable';
      readonly message: string;
      readonly line?: number;
      readonly choices: readonly Choice[];
    };

type Source = Omit<WorkspaceTable, 'name'>;

export interface CellAddress {
  readonly table: number;
  readonly row: number;
  readonly column: number;
}

export type TableChange =
  | Reordering
  | { readonly kind: 'cell'; readonly row: number; readonly column: number; readonly value: string };

export type Rewrite = { readonly text: string; readonly options: ReadOptions } | { readonly problem: string };

/** The user's tables, which are read once and stay in the worker. */
export class TableService {
  private readonly loaded = new Map<number, Source & Pick<Reading, 'table' | 'settled'>>();

  *load(source: Source): Work<TableStatus> {
    this.loaded.delete(source.id);
    if (!/\S/.test(source.text)) return { kind: 'blank' };
    try {
      const { table, ...reading } = yield* readText(source.text, source.options);
      this.loaded.set(source.id, { ...source, table, settled: reading.settled });
      return { kind: 'read', shape: shapeOf(table), ...reading };
    } catch (error) {
      if (!(error instanceof TableError)) throw error;
      return { kind: 'unreadable', message: error.message, line: error.line, choices: error.choices };
    }
  }

  keepOnly(ids: readonly number[]): void {
    for (const id of this.loaded.keys()) if (!ids.includes(id)) this.loaded.delete(id);
  }

  get(id: number): Table | undefined {
    return this.loaded.get(id)?.table;
  }

  idOf(table: Table): number | undefined {
    return [...this.loaded.values()].find((entry) => entry.table === table)?.id;
  }

  *cellText({ table, row, column }: CellAddress): Work<string | undefined> {
    const source = this.loaded.get(table);
    return source && (yield* cellText(source.text, source.options, row, column));
  }

  /** The table's text after a change, or why the change cannot be made. */
  *changed(table: number, change: TableChange): Work<Rewrite | undefined> {
    const source = this.loaded.get(table);
    if (!source) return undefined;
    const { text } = source;
    // One changed cell must not make the reader think again about the header or the order of days and months.
    const options = { ...source.settled, ...source.options };
    try {
      if (change.kind === 'cell')
        return { options, text: yield* editCell(text, options, change.row, change.column, change.value) };
      return { options, text: yield* reorderRows(text, options, (rowCount) => orderOf(change, rowCount)) };
    } catch (error) {
      if (error instanceof TableError) return { problem: error.message };
      throw error;
    }
  }
}
