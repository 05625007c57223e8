import { GivenTables, type NamedTable } from './compile/given-tables.ts';
import { compileScript } from './compile/script.ts';
import type { Dialect } from './dialects/dialect.ts';
import { QueryError, locate } from './errors.ts';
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
}

export interface ResultTable extends Table {
  readonly origin: Relation['origin'];
}

/** A mistake in a query is a value here, so that what did run can still be shown. */
export type ScriptRun = {
  readonly clauseRuns: readonly ClauseRun[];
  /** The name that the lone table answered to, if it was not its own. */
  readonly borrowedName?: string;
} & (
  | { readonly result: ResultTable; readonly error?: undefined }
  | { readonly result?: undefined; readonly error: QueryError }
);

/** The engine's one entry: text and tables in, rows or an error out. */
export function* runScript(sql: string, options: ScriptOptions): Work<ScriptRun> {
  const given = new GivenTables(options.tables, options.lendLoneTable ?? false);
  const executor = new Executor(new Budget(LIMITS.matchingWork * (options.budget ?? 1)));
  const { clauseRuns } = executor;
  let querySpan = { from: 0, to: sql.length };
  try {
    const { plan, span } = compileScript(sql, options.dialect, given);
    querySpan = span;
    const { rowCount, column, origin } = yield* executor.run(plan);
    const result = {
      fields: plan.fields,
      columns: plan.fields.map((_, index) => column(index)),
      rowCount,
      origin,
    };
    return { result, clauseRuns, borrowedName: given.borrowedName?.text };
  } catch (thrown) {
    const error = locate(thrown, 'runtime', querySpan);
    if (error instanceof QueryError) return { error, clauseRuns, borrowedName: given.borrowedName?.text };
    throw error;
  }
}
