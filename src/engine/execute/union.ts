import { ColumnBuilder, readerOf, type Column } from '../values/column.ts';
import { firstWhere } from '../values/int-list.ts';
import { forEachRow, type Work } from '../work.ts';
import { checkRowCount, type Origin, type Relation } from './relation.ts';

/** The rows of all the parts, in order. */
export function* concatenate(parts: readonly Relation[], columnCount: number): Work<Relation> {
  const bounds = [0];
  for (const { rowCount } of parts) bounds.push(bounds[bounds.length - 1] + rowCount);
  if (parts.length === 1) return parts[0];
  const rowCount = bounds[parts.length];
  checkRowCount(rowCount);
  const columns: Column[] = [];
  for (let index = 0; index < columnCount; index++) {
    const values = new ColumnBuilder(rowCount);
    for (const part of parts) {
      const read = readerOf(part.column(index));
      yield* forEachRow(part.rowCount, (row) => values.push(read(row)));
    }
    columns.push(values.finish());
  }
  const origin = (row: number): Origin => {
    const part = firstWhere(0, parts.length, (index) => bounds[index + 1] > row);
    return parts[part].origin(row - bounds[part]);
  };
  return { rowCount, column: (index) => columns[index], origin };
}
