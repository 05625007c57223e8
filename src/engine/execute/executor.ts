import { evaluatorOf, type Columns, type Environment } from '../compile/evaluate.ts';
import { allOf } from '../compile/joins.ts';
import { constant } from '../compile/operations.ts';
import {
  childrenOf,
  mapChildren,
  partsOf,
  type Aggregate,
  type CallExpr,
  type Correlation,
  type Expr,
  type Plan,
  type PlanOf,
  type SubqueryExpr,
  type TimeAttribute,
} from '../compile/plan.ts';
import { QueryError, locate } from '../errors.ts';
import type { Budget } from '../match/budget.ts';
import { ColumnBuilder, readerOf, valueAt, type Column } from '../values/column.ts';
import { IntList, firstWhere } from '../values/int-list.ts';
import type { Evaluator } from '../values/operation.ts';
import type { Table } from '../values/table.ts';
import type { Value } from '../values/types.ts';
import { forEachRow, type Work } from '../work.ts';
import { aggregateRows } from './aggregation.ts';
import type { Feed } from './arrivals.ts';
import { clauseOutput } from './clause-output.ts';
import { ClauseRun } from './clause-run.ts';
import {
  checkPlanDepth,
  correlatedEquality,
  dependentPlans,
  expressionsOf,
  indexRows,
} from './correlation.ts';
import { groupRows, listByGroup } from './groups.ts';
import { copy, joinRows, type PairTest, type Side } from './join.ts';
import {
  NO_ORIGIN,
  checkRowCount,
  lazily,
  pick,
  relationOf,
  sequence,
  type Origin,
  type Relation,
} from './relation.ts';
import { Rereading } from './rereading.ts';
import { sortRows } from './sort.ts';
import { windowColumn } from './window.ts';

/** Setting up a step of a subquery costs about as much as reading this many rows. */
const STEP_COST = 10;
const CORRELATION_ADVICE =
  'A subquery that reads the query around it runs for each of its rows. Tie the two with `=`, or use a join or a window function.';

export function tableOf(fields: Table['fields'], { rowCount, column }: Columns): Table {
  return { fields, columns: fields.map((_, index) => column(index)), rowCount };
}

/** Runs the plans of one script. A plan that is used twice, such as a WITH query, runs once. */
export class Executor {
  /** Every clause that has been reached, even if it then failed. */
  readonly clauseRuns: ClauseRun[] = [];
  private readonly results = new Map<Plan, Relation>();
  private readonly budget: Budget;
  private readonly delay?: number;
  /** For a plan that drops or moves rows, the rows of its input that it kept. */
  private readonly keptRows = new Map<Plan, Int32Array>();
  private readonly stored = new Map<Plan, Table | undefined>();
  private readonly rereading = new Rereading();
  private readonly dependents = new Map<Correlation, Plan[]>();
  /** The plans that run again for each row around their subquery. */
  private readonly rerunPlans = new Set<Plan>();
  private readonly lookups = new Map<Plan, (() => Int32Array) | undefined>();
  private depth = 0;

  /** `delay`, in seconds, overrides the watermark delay of every table. */
  constructor(budget: Budget, delay?: number) {
    this.budget = budget;
    this.delay = delay;
  }

  *run(plan: Plan): Work<Relation> {
    let relation = this.results.get(plan);
    if (relation) return relation;
    try {
      checkPlanDepth(++this.depth);
      relation = yield* this.compute(plan);
    } finally {
      this.depth--;
    }
    this.chargeIfRerun(plan, relation.rowCount);
    if (this.stored.has(plan)) relation = this.asStored(plan, relation);
    this.results.set(plan, relation);
    return relation;
  }

  /** Makes the plan's rows a table of their own, which is then the origin of what is read from them. */
  store(plan: Plan): void {
    if (!this.stored.has(plan)) this.stored.set(plan, undefined);
  }

  *storedTable(plan: Plan): Work<Table> {
    const relation = yield* this.run(plan);
    return this.stored.get(plan) ?? tableOf(plan.fields, relation);
  }

  private asStored(plan: Plan, relation: Relation): Relation {
    const table = tableOf(plan.fields, relation);
    this.stored.set(plan, table);
    return { ...relationOf(table), origin: (row) => ({ ...relation.origin(row), table: { table, row } }) };
  }

  private chargeIfRerun(plan: Plan, rows: number): void {
    if (this.rerunPlans.has(plan)) this.rereading.charge(STEP_COST + rows, CORRELATION_ADVICE);
  }

  private *compute(plan: Plan): Work<Relation> {
    if (plan.kind === 'scan') return relationOf(plan.table);
    if (plan.kind === 'values') return yield* this.values(plan);
    if (plan.kind === 'union') return yield* this.union(plan);
    if (plan.kind === 'join') return yield* this.join(plan);
    const input = yield* this.run(plan.input);
    if (plan.kind === 'group' || plan.kind === 'sort' || plan.kind === 'match')
      this.chargeIfRerun(plan, 2 * input.rowCount);
    switch (plan.kind) {
      case 'declared':
        return input;
      case 'project':
        return { ...input, column: yield* this.project(input, plan.expressions) };
      case 'filter':
        return yield* this.where(plan, input);
      case 'group': {
        const keyAt = yield* this.project(input, plan.keys);
        const keys = plan.keys.map((_, index) => keyAt(index));
        const aggregates = (yield* this.precompute(input, plan.aggregates)) as Aggregate[];
        return yield* aggregateRows(keys, aggregates, yield* this.environment(input, aggregates));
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
      if (part.kind !== 'subquery') continue;
      // Each use of IN collects its values anew.
      const isRepeated = part.form === 'in' && this.results.has(part.plan) && this.rerunPlans.size > 0;
      const { rowCount } = yield* this.run(part.plan);
      if (isRepeated) this.rereading.charge(rowCount, CORRELATION_ADVICE);
    }
    return { rows, subquery: (plan) => this.results.get(plan)! };
  }

  /** Computes the windows and the correlated subqueries in the expressions, and gives expressions that read the results. */
  private *precompute(input: Relation, expressions: readonly Expr[]): Work<readonly Expr[]> {
    const done = new Map<Expr, Expr>();
    const visit = (expr: Expr): void => {
      const isWhole = (expr.kind === 'call' && expr.window) || (expr.kind === 'subquery' && expr.correlation);
      if (isWhole) done.set(expr, expr);
      else childrenOf(expr).forEach(visit);
    };
    expressions.forEach(visit);
    if (done.size === 0) return expressions;
    for (const expr of done.keys() as Iterable<CallExpr | SubqueryExpr>) {
      const { type, span } = expr;
      const args = { rowCount: input.rowCount, column: yield* this.project(input, expr.args) };
      try {
        const read =
          expr.kind === 'call'
            ? readerOf(yield* windowColumn(expr.window!, args, this.rereading))
            : yield* this.correlated(expr, args);
        done.set(expr, {
          kind: 'call',
          name: 'PRECOMPUTED',
          operation: { type, build: () => read },
          args: [],
          type,
          span,
        });
      } catch (error) {
        throw locate(error, 'runtime', span);
      }
    }
    const replace = (expr: Expr): Expr => done.get(expr) ?? mapChildren(expr, replace);
    return expressions.map(replace);
  }

  /** Runs the subquery once for each set of values that it takes from the rows. */
  private *correlated(expr: SubqueryExpr, args: Columns): Work<Evaluator> {
    const correlation = expr.correlation!;
    const dependents = this.dependents.get(correlation) ?? dependentPlans(expr.plan, correlation);
    this.dependents.set(correlation, dependents);
    const columns = expr.args.map((_, index) => args.column(index));
    const { ids, count } = yield* groupRows(columns, args.rowCount);
    const { rows, bounds } = listByGroup({ ids, count });
    const answers: (Value | QueryError)[] = [];
    for (const plan of dependents) this.rerunPlans.add(plan);
    for (let group = 0; group < count; group++) {
      const values = columns.map((column) => valueAt(column, rows[bounds[group]]));
      const sought =
        expr.form === 'in' ? [constant(values.shift() ?? null, expr.args[0].type, expr.span)] : [];
      correlation.values = values;
      for (const plan of dependents) this.results.delete(plan);
      try {
        const result = yield* this.run(expr.plan);
        answers.push(evaluatorOf({ ...expr, args: sought }, { rows: result, subquery: () => result })(0));
      } catch (error) {
        // An error counts only on a row that reaches the subquery, which a CASE or an AND may spare.
        if (!(error instanceof QueryError) || error.code === 'LIMIT') throw error;
        this.rereading.charge(20 * STEP_COST, CORRELATION_ADVICE);
        answers.push(error);
      }
      if (this.rereading.isDueToPause) yield* this.rereading.pause(group / count);
    }
    return (row) => {
      const answer = answers[ids[row]];
      if (answer instanceof QueryError) throw answer;
      return answer;
    };
  }

  /** In a correlated subquery, the rows of a filter's input that an equality with the outer row leaves. */
  private *candidates(plan: PlanOf<'filter'>, input: Relation): Work<Int32Array | undefined> {
    const isWorthIndexing = this.rerunPlans.has(plan) && !this.rerunPlans.has(plan.input);
    if (isWorthIndexing && !this.lookups.has(plan)) {
      const [inner, outer] = correlatedEquality(plan.condition) ?? [];
      const index = inner && (yield* indexRows((yield* this.project(input, [inner]))(0), input.rowCount));
      const sought = outer && evaluatorOf(outer, yield* this.environment(input, []));
      this.lookups.set(plan, index && (() => index(sought!(0))));
    }
    return isWorthIndexing ? this.lookups.get(plan)?.() : undefined;
  }

  private *where(plan: PlanOf<'filter'>, input: Relation): Work<Relation> {
    const rows = yield* this.candidates(plan, input);
    const few = rows
      ? {
          rowCount: rows.length,
          column: lazily((index) => copy(input.column(index), rows)),
          origin: NO_ORIGIN,
        }
      : input;
    this.chargeIfRerun(plan, few.rowCount);
    const kept = yield* this.filter(few, plan.condition);
    this.keptRows.set(plan, rows ? kept.map((row) => rows[row]) : kept);
    return pick(few, kept);
  }

  private *join(plan: PlanOf<'join'>): Work<Relation> {
    const sides: Side[] = [];
    for (const [index, input] of [plan.left, plan.right].entries()) {
      const rows = yield* this.run(input);
      this.chargeIfRerun(plan, 4 * rows.rowCount);
      const keyAt = yield* this.project(
        rows,
        plan.keys.map((pair) => pair[index]),
      );
      sides.push({ rows, keys: plan.keys.map((_, key) => keyAt(key)) });
    }
    const test: PairTest = (pairs) => {
      this.chargeIfRerun(plan, pairs.rowCount);
      return this.filter(pairs, allOf(plan.conditions));
    };
    return yield* joinRows(plan, sides[0], sides[1], plan.conditions.length > 0 ? test : undefined);
  }

  private *project(input: Relation, given: readonly Expr[]): Work<Relation['column']> {
    const expressions = yield* this.precompute(input, given);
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

  private *filter(input: Relation, given: Expr): Work<Int32Array> {
    const [condition] = yield* this.precompute(input, [given]);
    const holds = evaluatorOf(condition, yield* this.environment(input, [condition]));
    const kept = new IntList();
    yield* forEachRow(input.rowCount, (row) => {
      if (holds(row) === true) kept.push(row);
    });
    return kept.toArray();
  }

  private *values({ rows, fields }: PlanOf<'values'>): Work<Relation> {
    const single = relationOf({ fields: [], columns: [], rowCount: 1 });
    const cells = yield* this.precompute(single, rows.flat());
    const environment = yield* this.environment(single, cells);
    const columns = fields.map((_, index) => {
      const values = new ColumnBuilder(rows.length);
      for (let at = index; at < cells.length; at += fields.length)
        values.push(evaluatorOf(cells[at], environment)(0));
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

  private *match(input: Relation, plan: PlanOf<'match'>): Work<Relation> {
    const { clause, input: inputPlan } = plan;
    const { subquery } = yield* this.environment(input, expressionsOf(plan));
    this.chargeIfRerun(plan, 20 * STEP_COST);
    const run = yield* clause.stream
      ? ClauseRun.arrangeStream(clause, this.feed(inputPlan, clause.stream.time), subquery)
      : ClauseRun.arrange(clause, input, subquery);
    // Of a clause in a correlated subquery, the first run stands for all.
    if (!this.clauseRuns.some((other) => other.clause === clause)) this.clauseRuns.push(run);
    yield* run.findMatches(this.budget);
    return yield* clauseOutput(run);
  }
}
