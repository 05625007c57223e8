import { ROW_NUMBERS, bindAggregate, bindArguments } from '../../../engine/compile/calls.ts';
import { findByName, type Context, type Scope } from '../../../engine/compile/context.ts';
import { bind } from '../../../engine/compile/expressions.ts';
import type { NamedTable } from '../../../engine/compile/given-tables.ts';
import type { Clause, Expr, Plan, PlanOf } from '../../../engine/compile/plan.ts';
import { SINGLE_ROW, planQuery } from '../../../engine/compile/queries.ts';
import { UserFunctions } from '../../../engine/compile/user-functions.ts';
import type { Dialect } from '../../../engine/dialects/dialect.ts';
import { QueryError } from '../../../engine/errors.ts';
import type { Span } from '../../../engine/span.ts';
import type { Call, ColumnName, Expression, MatchClause, Query } from '../../../engine/syntax/tree.ts';
import type { Field } from '../../../engine/values/table.ts';
import { BIGINT, NULL_TYPE, type SqlType } from '../../../engine/values/types.ts';
import { contains } from '../draft.ts';

const keyOf = ({ from, to }: Span): string => `${from} ${to}`;

/**
 * What the compiler makes of each part of a query. A plan has folded and converted its expressions, so
 * only the columns, aggregates and navigations are read from it, and the rest is bound again on top of those.
 */
export class Meanings {
  private readonly columns = new Map<string, Field>();
  private readonly calls = new Map<string, Expr>();
  private readonly subqueries: Expr[] = [];
  private readonly clauses = new Map<MatchClause, Plan & { kind: 'match' }>();
  private readonly fields: Field[] = [];
  private readonly scope: Scope;

  constructor(sql: string, query: Query, dialect: Dialect, tables: readonly NamedTable[]) {
    const context: Context = {
      sql,
      dialect,
      planQuery,
      table: ({ text }) => {
        const table = findByName(tables, text).at(0)?.table;
        return table ? { kind: 'scan', table, fields: table.fields } : SINGLE_ROW;
      },
      userFunctions: new UserFunctions(),
      warn: () => {},
      depth: { levels: 0 },
    };
    this.record(planQuery(query, context), [], new Set());
    this.scope = {
      context: { ...context, planQuery: ({ span }) => this.subqueryAround(span) },
      knows: () => true,
      column: (node) => opaque(this.fieldOf(node)?.type, node.span),
      call: (node) => opaque(this.typeOfCall(node), node.span),
    };
  }

  /** Undefined for what is no value, such as `*`. */
  of(node: Expression): Expr | undefined {
    try {
      return bind(node, { ...this.scope, context: { ...this.scope.context, depth: { levels: 0 } } });
    } catch (error) {
      if (error instanceof QueryError) return undefined;
      throw error;
    }
  }

  typeOf(node: Expression): SqlType {
    return this.of(node)?.type ?? NULL_TYPE;
  }

  /** Whether the name is read from the input, and is not the alias of a selected column. */
  isInput(node: ColumnName): boolean {
    return this.columns.has(keyOf(node.span));
  }

  /** Undefined for a clause whose rows nothing reads. */
  planOf(clause: MatchClause): { clause: Clause; fields: readonly Field[] } | undefined {
    return this.clauses.get(clause);
  }

  private typeOfCall(node: Call): SqlType | undefined {
    const { context } = this.scope;
    const key = keyOf(node.span);
    const entry = context.dialect.functions.get(node.name);
    const bindArgument = (argument: Expression): Expr => bind(argument, this.scope);
    if (entry && 'fold' in entry) {
      const fold = (this.calls.has(key) && entry.foldInClause) || entry.fold;
      return bindAggregate(node, { ...entry, fold }, bindArgument, context).type;
    }
    if (entry && 'window' in entry && node.over)
      return entry.window(bindArguments(node, entry, bindArgument)).type;
    if (ROW_NUMBERS.includes(node.name)) return BIGINT;
    return this.calls.get(key)?.type ?? (node.args[0] && this.typeOf(node.args[0]));
  }

  private fieldOf({ name, span }: ColumnName): Field | undefined {
    const field = this.columns.get(keyOf(span));
    return (
      findByName(field ? [field] : [], name.text).at(0) ?? findByName(this.fields, name.text).at(0) ?? field
    );
  }

  private subqueryAround(span: Span): Plan {
    const type = this.subqueries.findLast((expr) => contains(expr.span, span))?.type ?? NULL_TYPE;
    return { kind: 'values', rows: [], fields: [{ name: '', type }] };
  }

  /** `input` holds the fields that a column inside `part` counts among. */
  private record(part: object, input: readonly Field[], seen: Set<object>): void {
    if (seen.has(part)) return;
    seen.add(part);
    let inner = input;
    if ('kind' in part && 'fields' in part) {
      const plan = part as Plan;
      this.fields.push(...plan.fields);
      if (plan.kind === 'scan') return;
      if (plan.kind === 'match') this.clauses.set(plan.clause.syntax, plan);
      for (const [left, right] of plan.kind === 'join' ? plan.keys : []) {
        this.record(left, (plan as PlanOf<'join'>).left.fields, seen);
        this.record(right, (plan as PlanOf<'join'>).right.fields, seen);
      }
      inner = 'input' in plan ? plan.input.fields : plan.fields;
    } else if ('type' in part && 'span' in part) {
      const expr = part as Expr;
      if (expr.kind === 'column' && input[expr.index]) this.columns.set(keyOf(expr.span), input[expr.index]);
      else if (expr.kind === 'subquery') this.subqueries.push(expr);
      else if (expr.kind !== 'call' && expr.kind !== 'constant') this.calls.set(keyOf(expr.span), expr);
    }
    for (const [key, child] of Object.entries(part)) {
      if (typeof child === 'object' && child !== null && key !== 'syntax' && key !== 'program')
        this.record(child as object, inner, seen);
    }
  }
}

function opaque(type: SqlType | undefined, span: Span): Expr {
  return { kind: 'column', index: 0, type: type ?? NULL_TYPE, span };
}
