import { ColumnBuilder, type Column } from '../../engine/values/column.ts';
import { typeName, type SqlType, type Value } from '../../engine/values/types.ts';
import { plural, quote } from '../../engine/wording.ts';
import { forEachRow, type Work } from '../../engine/work.ts';
import type { Choice, Notice } from '../options.ts';
import { TableError } from '../table-error.ts';
import { detached, type ColumnCells } from './column-cells.ts';
import { isMissing, isPlaceholder } from './missing.ts';
import type { Notation } from './notation.ts';

export function* textColumn(cells: ColumnCells): Work<Column> {
  const codes = new Int32Array(cells.count);
  const dictionary: Value[] = [null];
  const codeByText = new Map<string, number>();
  yield* forEachRow(cells.count, (row) => {
    const text = cells.textAt(row);
    if (text === null) return;
    let code = codeByText.get(text);
    if (code === undefined) {
      const copy = detached(text);
      code = dictionary.push(copy) - 1;
      codeByText.set(copy, code);
    }
    codes[row] = code;
  });
  return { kind: 'coded', codes, dictionary };
}

export function* parsedColumn(
  cells: ColumnCells,
  notation: Notation,
  type: SqlType,
  misfitsAsNull = false,
): Work<{ column: Column; notice?: Notice }> {
  const asText: Choice = { label: 'Read it as text', options: { types: { [cells.name]: 'VARCHAR' } } };
  const builder = new ColumnBuilder(cells.count);
  let firstLost: number | undefined;
  let lostCount = 0;
  yield* forEachRow(cells.count, (row) => {
    const cell = cells.at(row);
    const value = cell === '' ? null : notation.parse(cell, type);
    builder.push(value);
    if (value !== null || (isMissing(cell) && !isPlaceholder(cell))) return;
    if (!misfitsAsNull && !isPlaceholder(cell)) {
      const message = `In ${quote(cells.name)}, ${cells.describe(row)} does not fit in ${typeName(type)}.`;
      const asNull = { label: 'Read such cells as NULL', options: { misfitsAsNull: true } };
      throw new TableError(message, cells.lineOf(row), [asText, asNull]);
    }
    firstLost ??= row;
    lostCount++;
  });
  const column = builder.finish();
  if (firstLost === undefined) return { column };
  const others = lostCount > 1 ? `and ${plural(lostCount - 1, 'other cell')} are` : 'is';
  const message = `In ${quote(cells.name)}, ${cells.describe(firstLost)} ${others} read as NULL.`;
  return { column, notice: { message, choices: [asText], line: cells.lineOf(firstLost) } };
}
