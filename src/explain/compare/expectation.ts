import type { Table } from '../../engine/values/table.ts';
import type { Work } from '../../engine/work.ts';
import { compareRows, readExpected } from '../../formats/expected.ts';
import { TableError, type ReadOptions } from '../../formats/read.ts';
import { gridRows } from '../grid-rows.ts';

/** Rows that one table has and the other lacks: how many, and the first few. */
export interface Surplus {
  readonly count: number;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly (string | null)[])[];
}

export type Expectation =
  | { readonly problem: string }
  | { readonly problem?: undefined; readonly missing: Surplus; readonly extra: Surplus };

const MOST_SHOWN = 100;

function surplusOf(table: Table, rows: readonly number[]): Surplus {
  const cellsAt = (row: number): Surplus['rows'][number] =>
    gridRows(table, { from: row, to: row + 1 }, () => undefined)[0].cells;
  return {
    count: rows.length,
    columns: table.fields.map(({ name }) => name),
    rows: rows.slice(0, MOST_SHOWN).map(cellsAt),
  };
}

/** How a result differs from the table that the user wants. */
export function* expectationOf(result: Table, text: string, options?: ReadOptions): Work<Expectation> {
  try {
    const { table, notices } = yield* readExpected(text, result, options);
    const doubt = notices.find(({ needsChoice }) => needsChoice);
    const { missing, extra, columnProblem } = yield* compareRows(result, table);
    const problem = columnProblem ?? (missing.length + extra.length > 0 ? doubt?.message : undefined);
    return problem ? { problem } : { missing: surplusOf(table, missing), extra: surplusOf(result, extra) };
  } catch (error) {
    if (error instanceof TableError) return { problem: error.message };
    throw error;
  }
}
