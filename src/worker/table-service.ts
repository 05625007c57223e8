import type { Table } from '../engine/values/table.ts';
import type { Work } from '../engine/work.ts';
import { shapeOf, type GridShape } from '../explain/grid-rows.ts';
import { TableError, readText, type Choice, type Reading } from '../formats/read.ts';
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

export type LoadedSource = Source & Pick<Reading, 'table' | 'settled'>;

/** The user's tables, which are read once and stay in the worker. */
export class TableService {
  private readonly loaded = new Map<number, LoadedSource>();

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

  sourceOf(id: number): LoadedSource | undefined {
    return this.loaded.get(id);
  }
}
