import type { RowRange } from '../engine/match/matches.ts';
import type { Work } from '../engine/work.ts';
import { Axis, type Viewport } from '../explain/axis.ts';
import { gridRows, type GridRow } from '../explain/grid-rows.ts';
import { laneOf, type Lane } from '../explain/lanes.ts';
import type { Mark } from '../explain/marks.ts';
import {
  listPartitions,
  sceneOf,
  type PartitionChoice,
  type PartitionList,
  type Scene,
} from '../explain/scene.ts';
import { timelineOf, type Timeline } from '../explain/timeline.ts';
import { writeTable, type OutputFormat } from '../formats/write.ts';
import { RunService, type RunAnswer, type RunRequest } from './run-service.ts';
import { TableService, type CellAddress, type TableStatus } from './table-service.ts';

export interface ClauseAddress {
  readonly run: number;
  readonly clause: number;
}

export interface PartitionAddress extends ClauseAddress {
  readonly partition: number;
}

/** Rows of a grid, and the number of the first. */
export interface GridPage {
  readonly from: number;
  readonly rows: readonly GridRow[];
}

/** Where a row or a match stands in the two tables. */
export interface Whereabouts {
  readonly source?: { readonly table: number; readonly row: number };
  readonly resultRow?: number;
}

/**
 * All that the page can ask. Questions and answers are plain data. An answer is undefined if the
 * run or the table that it is about has been let go.
 */
export class Questions {
  private readonly tables = new TableService();
  private readonly runs = new RunService(this.tables);

  loadTable(source: Parameters<TableService['load']>[0]): Work<TableStatus> {
    return this.tables.load(source);
  }

  cellText(cell: CellAddress): Work<string | undefined> {
    return this.tables.cellText(cell);
  }

  textWithCell(cell: CellAddress & { value: string }): Work<string | undefined> {
    return this.tables.withCell(cell, cell.value);
  }

  run(request: RunRequest): Work<RunAnswer> {
    this.tables.keepOnly(request.tables.map(({ id }) => id));
    return this.runs.run(request);
  }

  *scene({
    run,
    clause,
    partition,
  }: ClauseAddress & { partition: PartitionChoice }): Work<Scene | undefined> {
    const view = this.runs.get(run);
    return view && (yield* sceneOf(view.clauses[clause], clause, view.sql, partition));
  }

  *partitions({ run, clause, search }: ClauseAddress & { search: string }): Work<PartitionList | undefined> {
    const view = this.runs.get(run);
    return view && (yield* listPartitions(view.clauses[clause].run, search));
  }

  timeline({
    run,
    clause,
    partition,
    column,
    viewport,
  }: PartitionAddress & { column: number; viewport: Viewport }): Timeline | undefined {
    const view = this.runs.get(run);
    return view && timelineOf(view.clauses[clause], partition, column, viewport);
  }

  *lane({
    run,
    clause,
    partition,
    strategy,
    viewport,
  }: PartitionAddress & { strategy: string; viewport: Viewport }): Work<Lane | undefined> {
    const view = this.runs.get(run);
    return (
      view &&
      (yield* laneOf(view.clauses[clause], view.lane(clause, partition, strategy), partition, viewport))
    );
  }

  /** Where a row lies on the axis, and what it is. */
  rowOnAxis({
    run,
    clause,
    partition,
    row,
    spacing,
  }: PartitionAddress & { row: number; spacing: Viewport['spacing'] }):
    { center: number; mark: Mark } | undefined {
    const view = this.runs.get(run)?.clauses[clause];
    if (!view) return undefined;
    const axis = new Axis(view.run, view.run.partition(partition), spacing);
    return { center: axis.centerOf(axis.rows.from + row), mark: view.rowMark(axis.rows.from + row) };
  }

  /** `version` only makes the page ask again when the table has been read anew. */
  *tableRows({
    table: id,
    range,
    run,
    clause = 0,
  }: Partial<ClauseAddress> & { table: number; version: number; range: RowRange }): Work<
    GridPage | undefined
  > {
    const [table, view] = [this.tables.get(id), this.runs.get(run)];
    if (!table) return undefined;
    return {
      from: range.from,
      rows: view ? yield* view.tableRows(table, range, clause) : gridRows(table, range, () => undefined),
    };
  }

  resultRows({ run, clause, range }: ClauseAddress & { range: RowRange }): GridPage | undefined {
    const view = this.runs.get(run);
    return view && { from: range.from, rows: view.resultRows(range, clause) };
  }

  *whereabouts({ run, clause, mark }: ClauseAddress & { mark: Mark }): Work<Whereabouts | undefined> {
    const view = this.runs.get(run);
    if (!view) return undefined;
    const source = view.sourceOf(clause, mark);
    const table = source && this.tables.idOf(source.table);
    return {
      source: table === undefined ? undefined : { table, row: source!.row },
      resultRow: yield* view.resultRowOf(clause, mark),
    };
  }

  *resultFile({ run, format }: { run: number; format: OutputFormat }): Work<Blob | undefined> {
    const result = this.runs.get(run)?.script.result;
    return result && new Blob(yield* writeTable(result, format));
  }
}

export type QuestionName = keyof Questions;
export type Question<Name extends QuestionName> = Parameters<Questions[Name]>[0];
export type Answer<Name extends QuestionName> = NonNullable<
  ReturnType<Questions[Name]> extends Work<infer Result> ? Result : ReturnType<Questions[Name]>
>;
