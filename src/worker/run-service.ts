import { dialectNamed, type DialectName } from '../engine/dialects/registry.ts';
import { SkipError } from '../engine/match/skip.ts';
import { runScript } from '../engine/run-script.ts';
import type { Span } from '../engine/span.ts';
import type { Work } from '../engine/work.ts';
import { shapeOf, type GridShape } from '../explain/grid-rows.ts';
import { RunView } from '../explain/run-view.ts';
import { clauseTitle } from '../explain/scene.ts';
import type { TableService } from './table-service.ts';

export interface RunRequest {
  readonly sql: string;
  readonly dialect: DialectName;
  /** Those that hold any text, readable or not. */
  readonly tables: readonly { readonly id: number; readonly name: string }[];
  /** A multiple of the usual budget for matching. */
  readonly budget: number;
  /** Runs that the page still shows. All others are let go. */
  readonly keep: readonly number[];
}

/** A `QueryError` as plain data, since errors lose their fields between threads. */
export interface Problem {
  readonly code: string;
  readonly message: string;
  readonly span: Span;
}

export interface RunSummary {
  readonly id: number;
  /** Null if a skip failed: the timeline can show that, but there are no rows. */
  readonly result: GridShape | null;
  readonly clauseTitles: readonly string[];
}

export interface RunAnswer {
  /** Absent if there is nothing to show. */
  readonly run?: RunSummary;
  readonly problem?: Problem;
  readonly borrowedName?: string;
}

/** Runs queries on the loaded tables, and keeps the runs that the page is looking at. */
export class RunService {
  private readonly tables: TableService;
  private readonly views = new Map<number, RunView>();
  // A worker that replaces a dead one must not answer to the ids of its runs.
  private lastId = Date.now();

  constructor(tables: TableService) {
    this.tables = tables;
  }

  get(id: number | undefined): RunView | undefined {
    return id === undefined ? undefined : this.views.get(id);
  }

  *run({ sql, dialect, tables: wanted, budget, keep }: RunRequest): Work<RunAnswer> {
    for (const id of this.views.keys()) if (!keep.includes(id)) this.views.delete(id);
    const tables = wanted.flatMap(({ id, name }) => {
      const table = this.tables.get(id);
      return table ? [{ name, table }] : [];
    });
    const script = yield* runScript(sql, {
      dialect: dialectNamed(dialect),
      tables,
      budget,
      lendLoneTable: wanted.length === 1,
    });
    const { result, error, borrowedName, clauseRuns } = script;
    const problem = error && { code: error.code, message: error.message, span: error.span };
    if (error && !(error instanceof SkipError)) return { problem, borrowedName };

    const id = ++this.lastId;
    this.views.set(id, new RunView(sql, script, budget));
    const clauseTitles = clauseRuns.map(({ clause }) => clauseTitle(clause, sql));
    return { run: { id, result: result ? shapeOf(result) : null, clauseTitles }, problem, borrowedName };
  }
}
