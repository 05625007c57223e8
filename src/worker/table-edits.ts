import type { Work } from '../engine/work.ts';
import { editCell, reorderRows } from '../formats/edit.ts';
import { TableError, type ReadOptions } from '../formats/read.ts';
import { orderOf, type Reordering } from '../formats/row-order.ts';
import type { LoadedSource } from './table-service.ts';

export interface CellAddress {
  readonly table: number;
  readonly row: number;
  readonly column: number;
}

export type TableChange =
  | Reordering
  | { readonly kind: 'cell'; readonly row: number; readonly column: number; readonly value: string };

export type Rewrite = { readonly text: string; readonly options: ReadOptions } | { readonly problem: string };

/** The table's text after a change, or why the change cannot be made. */
export function* rewrite(source: LoadedSource, change: TableChange): Work<Rewrite> {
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
