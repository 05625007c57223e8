import { quote, quoteAll } from '../../engine/wording.ts';
import type { Table } from '../../engine/values/table.ts';
import type { Work } from '../../engine/work.ts';
import { cellText, type Rows, type Setup } from '../setup.ts';
import { areSameRows, rowsNotIn, rowsOf, runSetup } from '../trial.ts';
import { lessonNamed } from './course.ts';
import { vary, type EditTask, type PredictTask } from './lesson.ts';

/** The user's query, or the place of their choice in the list. */
export type Attempt = Pick<Setup, 'query' | 'delay'> | { readonly choice: number };

export interface Verdict {
  readonly isRight: boolean;
  readonly message: string;
}

/** No task wants more, and a runaway query should not be spelled out. */
const MOST_ROWS = 1000;
const WATERMARK = /^(?!.*--.*WATERMARK).*\bWATERMARK\s+FOR\b/im;

/** Always on the lesson's own data and dialect, whatever the playground now holds. */
export function* checkAttempt(name: string, attempt: Attempt): Work<Verdict> {
  const { setup, task } = lessonNamed(name)!;
  const fault =
    'choice' in attempt
      ? yield* faultOfChoice(setup, task as PredictTask, attempt.choice)
      : yield* faultOfQuery(setup, task as EditTask, attempt);
  return { isRight: fault === undefined, message: fault ?? task.explanation };
}

function* faultOfChoice(setup: Setup, task: PredictTask, choice: number): Work<string | undefined> {
  const { result } = yield* runSetup(vary(setup, task.change));
  if (areSameRows(rowsOf(result!), task.choices[choice].rows)) return undefined;
  return 'Rowex ran the change, and that is not what came out.';
}

function* faultOfQuery(
  setup: Setup,
  task: EditTask,
  attempt: Pick<Setup, 'query' | 'delay'>,
): Work<string | undefined> {
  const fault = yield* faultOn({ ...setup, ...attempt }, task.columns, task.rows);
  if (fault !== undefined) return fault;

  const hidden = { ...setup, data: task.hiddenData };
  const { result } = yield* runSetup(vary(hidden, task.solution));
  if ((yield* faultOn({ ...hidden, ...attempt }, task.columns, rowsOf(result!))) !== undefined)
    return `Your query is right on this table, but not on a second, hidden one. ${task.hiddenTwist}`;
  const hasLostWatermark = WATERMARK.test(setup.query) && !WATERMARK.test(attempt.query);
  return hasLostWatermark
    ? 'Keep the `WATERMARK`. Without one, Rowex picks the delay for you, and Flink will not.'
    : undefined;
}

function* faultOn(setup: Setup, columns: readonly string[], wanted: Rows): Work<string | undefined> {
  const { result, error } = yield* runSetup(setup);
  if (error) return `Your query does not run. ${error.message}`;
  const names = result.fields.map(({ name }) => name);
  if (names.length !== columns.length)
    return `The task wants ${quoteAll(columns)}, but your query gives ${quoteAll(names)}.`;
  if (result.rowCount > MOST_ROWS) return 'Your query gives far too many rows.';

  const rows = rowsOf(inOrder(result, columns));
  const [[missing], [extra]] = [rowsNotIn(wanted, rows), rowsNotIn(rows, wanted)];
  if (missing && extra)
    return `Your query gives ${spell(extra)}, which is not wanted, and lacks ${spell(missing)}.`;
  if (missing) return rows.length === 0 ? 'Your query gives no rows.' : `Your query lacks ${spell(missing)}.`;
  return extra && `Your query also gives ${spell(extra)}, which is not wanted.`;
}

/** Columns with the wanted names may come in any order. With other names, their places count. */
function inOrder(table: Table, names: readonly string[]): Table {
  const places = names.map((wanted) => table.fields.findIndex(({ name }) => name.toLowerCase() === wanted));
  if (places.includes(-1)) return table;
  return {
    fields: places.map((place) => table.fields[place]),
    columns: places.map((place) => table.columns[place]),
    rowCount: table.rowCount,
  };
}

function spell(row: Rows[number]): string {
  return `the row ${quote(row.map(cellText).join(', '))}`;
}
