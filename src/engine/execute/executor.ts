import { CHAIN_LIMIT_MESSAGE } from '../compile/context.ts';
import { evaluatorOf, type Environment } from '../compile/evaluate.ts';
import { partsOf, type Expr, type Plan, type TimeAttribute } from '../compile/plan.ts';
import { ValueError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Budget } from '../match/budget.ts';
import { ColumnBuilder, readerOf, type Column } from '../values/column.ts';
import { IntList, firstWhere } from '../values/int-list.ts';
import { forEachRow, type Work } from '../work.ts';
import { aggregateRows } from './aggregation.ts';
import type { Feed } from './arrivals.ts';
import { clauseOutput } from './clause-output.ts';
import { ClauseRun } from './clause-run.ts';
import {
  NO_ORIGIN,
  checkRowCount,
  pick,
  relationOf,
  sequence,
  type Origin,
  type Relation,
} from './relation.ts';
import { sortRows } from './sort.ts';

type PlanOf<Kind> = Extract<Plan, { kind: Kind }>;

/** A query has a few operators for each step that the user wrote. */
const DEEPEST_PLAN = 2 * LIMITS.chain;

/** Runs the plans of one script. A plan that is used twice, such as a WITH query, runs once. */
export class Executor {
  /** Every clause that has been reached, even if it then failed. */
  readonly clauseRuns: ClauseRun[] = [];
  private readonly results = new Map<Plan, Relation>();
  private readonly budget: Budget;
  private readonly delay?: number;
  /** For a plan that drops or moves rows, the rows of its input that it kept. */
  private readonly keptRows = new Map<Plan, Int32Array>();
  private depth = 0;

  /** `delay`, in seconds, overrides the watermark delay of every table. */
  constructor(budget: Budget, delay?: number) {
    this.budget = budget;
    this.delay = delay;
  }

  *run(plan: Plan): Work<Relation> {
    let relation = this.results.get(plan);
    if (!relation) {
      if (++this.depth > DEEPEST_PLAN) throw new ValueError('LIMIT', CHAIN_LIMIT_MESSAGE);
      relation = yield* this.compute(plan);
      this.depth--;
      this.results.set(plan, relation);
    }
    return relation;
  }

  private *compute(plan: Plan): Work<Relation> {
    if (plan.kind === 'scan') return relationOf(plan.table);
    if (plan.kind === 'values') return yield* this.values(plan);
    if (plan.kind === 'union') return yield* this.union(plan);
    const input = yield* this.run(plan.input);
    switch (plan.kind) {
      case 'declared':
        return input;
      case 'project':
        return { ...input, column: yield* this.project(input, plan.expressions) };
      case 'filter':
        return this.keep(plan, input, yield* this.filter(input, plan.condition));
      case 'group': {
        const keyAt = yield* this.project(input, plan.keys);
        const keys = plan.keys.map((_, index) => keyAt(index));
        return yield* aggregateRows(keys, plan.aggregates, yield* this.environment(input, plan.aggregates));
      }
      case 'sort': {
        const rows = sequence(0, input.rowCount);
        yield* sortRows(rows, [0, rows.length], input, plan.keys);
        return this.keep(plan, input, rows);
      }
      case 'limit':
        return this.keep(
          plan,
          input,
          sequence(plan.offset, Math.min(input.rowCount, plan.offset + plan.limit)),
        );
      case 'match':
        return yield* this.match(input, plan);
    }
  }

  private keep(plan: Plan, input: Relation, rows: Int32Array): Relation {
    this.keptRows.set(plan, rows);
    return pick(input, rows);
  }

  /** Runs the subqueries first, since an expression cannot pause. */
  private *environment(rows: Relation, expressions: readonly Expr[]): Work<Environment> {
    for (const part of expressions.flatMap((expr) => partsOf(expr))) {
      if (part.kind === 'subquery') yield* this.run(part.plan);
    }
    return { rows, subquery: (plan) => this.results.get(plan)! };
  }

  private *project(input: Relation, expressions: readonly Expr[]): Work<Relation['column']> {
    const environment = yield* this.environment(input, expressions);
    const sources: (Column | number)[] = [];
    for (const expr of expressions) {
      if (expr.kind === 'column') {
        sources.push(expr.index);
        continue;
      }
      const evaluate = evaluatorOf(expr, environment);
      const values = new ColumnBuilder(input.rowCount);
      yield* forEachRow(input.rowCount, (row) => values.push(evaluate(row)));
      sources.push(values.finish());
    }
    return (index) => {
      const source = sources[index];
      return typeof source === 'number' ? input.column(source) : source;
    };
  }

  private *filter(input: Relation, condition: Expr): Work<Int32Array> {
    const holds = evaluatorOf(condition, yield* this.environment(input, [condition]));
    const kept = new IntList();
    yield* forEachRow(input.rowCount, (row) => {
      if (holds(row) === true) kept.push(row);
    });
    return kept.toArray();
  }

  private *values({ rows, fields }: PlanOf<'values'>): Work<Relation> {
    const environment = yield* this.environment(
      relationOf({ fields: [], columns: [], rowCount: 1 }),
      rows.flat(),
    );
    const columns = fields.map((_, index) => {
      const values = new ColumnBuilder(rows.length);
      for (const cells of rows) values.push(evaluatorOf(cells[index], environment)(0));
      return values.finish();
    });
    return { rowCount: rows.length, column: (index) => columns[index], origin: NO_ORIGIN };
  }

  private *union({ inputs, fields }: PlanOf<'union'>): Work<Relation> {
    const parts: Relation[] = [];
    const bounds = [0];
    for (const input of inputs) {
      const part = yield* this.run(input);
      parts.push(part);
      bounds.push(bounds[bounds.length - 1] + part.rowCount);
    }
    if (parts.length === 1) return parts[0];
    const rowCount = bounds[parts.length];
    checkRowCount(rowCount);
    const columns: Column[] = [];
    for (let index = 0; index < fields.length; index++) {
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

  /** Follows the rows of a clause's input back to the plan that gives them their time. */
  private feed(input: Plan, time: TimeAttribute): Feed {
    const source = time.kind === 'event' ? time.source : input;
    const relation = this.results.get(input)!;
    let sourceRows = sequence(0, relation.rowCount);
    for (let plan = input; plan !== source && 'input' in plan; plan = plan.input) {
      const kept = this.keptRows.get(plan);
      if (kept) sourceRows = sourceRows.map((row) => kept[row]);
    }
    return { source: this.results.get(source)!, input: relation, sourceRows, delay: this.delay };
  }

  private *match(input: Relation, { clause, input: inputPlan }: PlanOf<'match'>): Work<Relation> {
    const conditions = clause.variables.flatMap(({ condition }) => condition ?? []);
    const measures = clause.output.filter((output) => typeof output !== 'number');
    const { subquery } = yield* this.environment(input, [...conditions, ...measures]);
    const run = yield* clause.stream
      ? ClauseRun.arrangeStream(clause, this.feed(inputPlan, clause.stream.time), subquery)
      : ClauseRun.arrange(clause, input, subquery);
    this.clauseRuns.push(run);
    yield* run.findMatches(this.budget);
    return yield* clauseOutput(run);
  }
}
