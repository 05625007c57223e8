import { DIALECT_NAMES, type DialectName } from '../../engine/dialects/names.ts';
import { dialectNamed } from '../../engine/dialects/registry.ts';
import type { Work } from '../../engine/work.ts';
import { compareRows } from '../../formats/expected.ts';
import { RunView } from '../run-view.ts';

export interface Disagreement {
  readonly dialect: DialectName;
  readonly rowCount: number;
}

const MOST_ROWS = 10_000;
const SMALL_BUDGET = 0.02;

/** The dialects that accept the query and give other rows. Only small tables are checked. */
export function* disagreements({ sql, options, script }: RunView): Work<Disagreement[]> {
  const isSmall =
    options.tables.every(({ table }) => table.rowCount <= MOST_ROWS) && sql.length < 50 * MOST_ROWS;
  const found: Disagreement[] = [];
  if (!script.result || !isSmall) return found;
  for (const dialect of DIALECT_NAMES.filter((name) => name !== options.dialect.name)) {
    const { result } = (yield* RunView.of(sql, {
      ...options,
      dialect: dialectNamed(dialect),
      budget: SMALL_BUDGET,
    })).script;
    const difference = result && (yield* compareRows(result, script.result));
    if (difference && (difference.columnProblem || difference.missing.length + difference.extra.length > 0))
      found.push({ dialect, rowCount: result.rowCount });
  }
  return found;
}
