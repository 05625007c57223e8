import { GivenTables, type NamedTable } from './compile/given-tables.ts';
import { compileScript } from './compile/script.ts';
import type { Dialect } from './dialects/dialect.ts';
import { QueryError, locate, type Remark } from './errors.ts';
import type { ClauseRun } from './execute/clause-run.ts';
import { Executor } from './execute/executor.ts';
import type { Relation } from './execute/relation.ts';
import { LIMITS } from './limits.ts';
import { Budget } from './match/budget.ts';
import type { Table } from './values/table.ts';
import type { Work } from './work.ts';

export interface ScriptOptions {
  readonly dialect: Dialect;
  readonly tables: readonly NamedTable[];
  /** Whether a single table answers to the one name that the script leaves undefined. */
  readonly lendLoneTable?: boolean;
  /** The budget for matching, as a multiple of the usual one. */
  readonly budget?: number;
  /** On a stream, how many seconds the watermark trails the latest row. It overrides WATERMARK FOR. */
  readonly delay?: number;
}

export interface ResultTable extends Table {
  readonly origin: Relation['origin'];
}

interface Findings {
  readonly clauseRuns: readonly ClauseRun[];
  readonly warnings: readonly Remark[];
  /** The name that the lone table answered to, if it was not its own. */
  readonly borrowedName?: string;
}

/** A mistake in a query is a value here, so that what did run can still be shown. */
export type ScriptRun = Findings &
  (
    | { readonly result: ResultTable; readonly error?: undefined }
    | { readonly result?: undefined; readonly error: QueryError }
  );

/** The engine's one entry: text and tables in, rows or an error out. */
export function* runScript(sql: string, options: ScriptOptions): Work<ScriptRun> {
  const { delay } = options;
  if (delay !== undefined && !(Number.isFinite(delay) && delay >= 0)) {
    throw new RangeError(`The delay must be a number of seconds, 0 or more, but it is ${delay}.`);
  }
  const given = new GivenTables(options.tables, options.lendLoneTable ?? false);
  const executor = new Executor(new Budget(LIMITS.matchingWork * (options.budget ?? 1)), delay);
  const { clauseRuns } = executor;
  let querySpan = { from: 0, to: sql.length };
  let cautions: readonly Remark[] = [];
  const findings = (): Findings => ({
    clauseRuns,
    warnings: [...cautions, ...clauseRuns.flatMap(({ stream }) => [...(stream?.warnings() ?? [])])],
    borrowedName: given.borrowedName?.text,
  });
  try {
    const { plan, span, warnings } = compileScript(sql, options.dialect, given);
    cautions = warnings;
    querySpan = span;
    const { rowCount, column, origin } = yield* executor.run(plan);
    const result = {
      fields: plan.fields,
      columns: plan.fields.map((_, index) => column(index)),
      rowCount,
      origin,
    };
    return { result, ...findings() };
  } catch (thrown) {
    const error = locate(thrown, 'runtime', querySpan);
    if (error instanceof QueryError) return { error, ...findings() };
    throw error;
  }
}
