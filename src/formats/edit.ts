import { applyEdit } from '../engine/span.ts';
import { quote } from '../engine/wording.ts';
import { forEachRow, type Work } from '../engine/work.ts';
import { quoteIfNeeded, spellText } from './forms/delimited.ts';
import { findGrid, type Grid } from './grid.ts';
import { splitText } from './layout.ts';
import { readText, TableError, type ReadOptions } from './read.ts';
import { cellsOf } from './sheet.ts';
import { ColumnCells } from './typing/column-cells.ts';

/** The cell as the text spells it, without its quotes. `row` and `column` are the table's, from 0. */
export function* cellText(text: string, options: ReadOptions, row: number, column: number): Work<string> {
  const { sheet, rows, columns } = yield* gridWithCell(text, options, row, column);
  return sheet.cell(rows[row], columns[column]);
}

/** The text with one cell changed. Delimited text changes only there; any other form becomes CSV. */
export function* editCell(
  text: string,
  options: ReadOptions,
  row: number,
  column: number,
  value: string,
): Work<string> {
  const grid = yield* gridWithCell(text, options, row, column);
  const { sheet } = grid;
  if (!sheet.spanOf) {
    const csv = yield* rewriteAsCsv(grid);
    yield* checkSameTable(text, csv, options);
    return yield* editCell(csv, options, row, column, value);
  }
  const [sheetRow, sheetColumn] = [grid.rows[row], grid.columns[column]];
  const isRestBlank = cellsOf(sheet, sheetRow).every((cell, index) => index === sheetColumn || cell === '');
  // A blank row would be left out.
  const spelled = value === '' && isRestBlank ? 'NULL' : quoteIfNeeded(value, sheet.separator);
  const lastColumn = Math.min(sheetColumn, sheet.widthOf(sheetRow) - 1);
  const span = sheet.spanOf(sheetRow, lastColumn);
  if (lastColumn === sheetColumn) return applyEdit(text, { span, text: spelled });
  const padding = (sheet.separator ?? '').repeat(sheetColumn - lastColumn);
  return applyEdit(text, { span: { from: span.to, to: span.to }, text: padding + spelled });
}

function* gridWithCell(text: string, options: ReadOptions, row: number, column: number): Work<Grid> {
  const grid = yield* findGrid(yield* splitText(text, options.separator), options);
  if (grid.rows[row] === undefined || grid.columns[column] === undefined)
    throw new TableError('The table has no such cell.');
  return grid;
}

function* rewriteAsCsv(grid: Grid): Work<string> {
  const columns = grid.names.map((_, index) => new ColumnCells(grid, index));
  const lines = grid.header === false ? [] : [grid.names.map((name) => quoteIfNeeded(name)).join(',')];
  yield* forEachRow(
    grid.rows.length,
    (row) => {
      const cells = columns.map((column) => column.textAt(row));
      if (cells.every((cell) => cell === null)) lines.push(cells.map(() => 'NULL').join(','));
      else lines.push(cells.map((cell) => (cell === null ? '' : spellText(cell))).join(','));
    },
    'reading',
  );
  return `${lines.join('\n')}\n`;
}

/** CSV cannot say everything that another form can, such as that `'12'` is text. */
function* checkSameTable(text: string, csv: string, options: ReadOptions): Work<void> {
  const { table, form } = yield* readText(text, options);
  const rewritten = (yield* readText(csv, options)).table;
  const changed = table.fields.find(({ name, type }, index) => {
    const field = rewritten.fields.at(index);
    const isRetyped = (type.kind === 'text') !== (field?.type.kind === 'text');
    return rewritten.rowCount !== table.rowCount || field?.name !== name || isRetyped;
  });
  if (!changed) return;
  throw new TableError(
    `Editing a cell turns ${form} into CSV, which would change ${quote(changed.name)}. Edit the text instead.`,
  );
}
