import { refuse } from '../errors.ts';
import type { Expression, Select, SelectItem, SortItem } from '../syntax/tree.ts';
import { BOOLEAN } from '../values/types.ts';
import { plural, quote } from '../wording.ts';
import { sortKey } from './calls.ts';
import { findByName, textAt, type Context, type Scope } from './context.ts';
import { bind, bindCondition } from './expressions.ts';
import { fingerprint, planGrouping } from './grouping.ts';
import { filter } from './joins.ts';
import { constant } from './operations.ts';
import { columnsOf, conjunctsOf, distinct, partsOf, project, type Expr, type Plan } from './plan.ts';
import { RowScope, columnsUnder, isRownum, unknownQualifier, type Input } from './row-scope.ts';

interface Output {
  readonly name: string;
  readonly expr: Expr;
}

/** ORDER BY is planned with its SELECT, since it may read columns that the select list leaves out. */
export function planSelect(
  select: Omit<Select, 'from'>,
  orderBy: readonly SortItem[],
  input: Input,
  context: Context,
): Plan {
  const scope = new RowScope(context, input, null, select.windows ?? []);
  const outputs = select.items.flatMap((item) => bindItem(item, input, scope));
  let plan = select.where ? planWhere(select.where, input, context) : input.plan;

  let expressions = outputs.map(({ expr }) => expr);
  const sortKeys = orderBy.map((item) => {
    const expr = bindKey(item.expression, outputs, withOutputs(scope, outputs, 'outputs'));
    const column = expressions.map(fingerprint).indexOf(fingerprint(expr));
    if (column < 0 && select.isDistinct) {
      refuse('NOT_SELECTED', 'With SELECT DISTINCT, ORDER BY can use only what is selected.', expr.span);
    }
    return sortKey(item, column >= 0 ? column : expressions.push(expr) - 1, context);
  });

  if (select.qualify)
    expressions.push(bindCondition(select.qualify, withOutputs(scope, outputs, 'input'), 'QUALIFY'));

  if (select.groupBy.length > 0 || select.having || expressions.some(hasAggregate)) {
    const groupScope = withOutputs(scope, outputs, 'input');
    const keys = select.groupBy.map((node) => bindKey(node, outputs, groupScope));
    const misplaced = keys.find(hasAggregate);
    if (misplaced) refuse('MISPLACED_AGGREGATE', 'An aggregate cannot be used in GROUP BY.', misplaced.span);
    // A stream has no end at which to report on no rows, so there the one group exists only once it has a row.
    if (keys.length === 0 && context.dialect.isStreaming) keys.push(constant(true, BOOLEAN, select.span));
    const having = select.having ? [bindCondition(select.having, groupScope, 'HAVING')] : [];
    const window = [...keys, ...having].find(hasWindow);
    if (window)
      refuse(
        'MISPLACED_WINDOW',
        'Window functions come after GROUP BY and HAVING. Test one in QUALIFY.',
        window.span,
      );
    expressions.push(...having);
    ({ plan, outputs: expressions } = planGrouping(plan, keys, expressions, context));
    if (select.having) plan = filter(plan, [expressions.pop()!]);
  }

  const names = outputs.map(({ name }) => name);
  plan = project(plan, expressions, names);
  if (select.qualify) {
    const columns = columnsOf(plan.fields, select.qualify.span);
    plan = project(filter(plan, columns.splice(-1)), columns, names);
  }
  if (select.isDistinct) plan = distinct(plan, select.span);
  if (sortKeys.length === 0) return plan;
  const sorted: Plan = { kind: 'sort', input: plan, keys: sortKeys, fields: plan.fields };
  return project(sorted, columnsOf(plan.fields.slice(0, names.length), select.span), names);
}

function planWhere(where: Expression, input: Input, context: Context): Plan {
  const scope = new RowScope(context, input, 'WHERE');
  const conditions: Expr[] = [];
  let limit = Infinity;
  for (const part of where.kind === 'and' ? where.operands : [where]) {
    const most = context.dialect.takesVendorHabits ? rownumLimit(part, scope) : undefined;
    if (most === undefined) conditions.push(bindCondition(part, scope, 'WHERE'));
    else limit = Math.min(limit, most);
  }
  const plan = filter(input.plan, conditions.flatMap(conjunctsOf));
  return limit === Infinity ? plan : { kind: 'limit', input: plan, offset: 0, limit, fields: plan.fields };
}

/** Oracle's ROWNUM counts the rows that have passed WHERE, so a bound on it is a LIMIT. */
function rownumLimit(node: Expression, scope: Scope): number | undefined {
  if (node.kind !== 'binary' || node.left.kind !== 'column' || node.right.kind !== 'number') return undefined;
  if (!isRownum(node.left) || scope.knows(node.left)) return undefined;
  const bound = Number(node.right.text);
  if (node.operator === '<') return Math.ceil(bound) - 1;
  return node.operator === '<=' || (node.operator === '=' && bound === 1) ? Math.floor(bound) : undefined;
}

function hasWindow(expr: Expr): boolean {
  return partsOf(expr).some((part) => part.kind === 'call' && part.window);
}

function hasAggregate(expr: Expr): boolean {
  return partsOf(expr).some(({ kind }) => kind === 'aggregate');
}

function bindItem({ expression, alias }: SelectItem, input: Input, scope: Scope): Output[] {
  const { span } = expression;
  if (expression.kind === 'star') {
    const columns = columnsUnder(input, expression.qualifier);
    if (columns.length === 0 && expression.qualifier) unknownQualifier(input, expression.qualifier);
    if (columns.length === 0) refuse('SYNTAX', '`SELECT *` needs FROM and a table.', span);
    return columns.map(({ name, index, type }) => ({ name, expr: { kind: 'column', index, type, span } }));
  }
  const name =
    alias?.text ?? (expression.kind === 'column' ? expression.name.text : textAt(scope.context, span));
  return [{ name, expr: bind(expression, scope) }];
}

/** In GROUP BY and ORDER BY, a whole number is a position in the select list. */
function bindKey(node: Expression, outputs: readonly Output[], scope: Scope): Expr {
  if (node.kind !== 'number' || !/^\d+$/.test(node.text)) return bind(node, scope);
  const output = outputs[Number(node.text) - 1];
  return (
    output?.expr ??
    refuse(
      'UNKNOWN_COLUMN',
      `There is no column ${node.text}: the query selects ${plural(outputs.length, 'column')}.`,
      node.span,
    )
  );
}

/** Adds the names of the select list to a scope. `winner` settles a name that both have. */
function withOutputs(scope: Scope, outputs: readonly Output[], winner: 'input' | 'outputs'): Scope {
  return {
    context: scope.context,
    call: (node) =>
      scope.call(node, (inner) =>
        withOutputs(
          inner,
          outputs.filter(({ expr }) => !hasWindow(expr)),
          'input',
        ),
      ),
    knows: (node) => scope.knows(node),
    column: (node) => {
      const found = node.qualifier ? [] : findByName(outputs, node.name.text);
      if (found.length === 0 || (winner === 'input' && scope.knows(node))) return scope.column(node);
      if (new Set(found.map(({ expr }) => fingerprint(expr))).size === 1) return found[0].expr;
      refuse(
        'AMBIGUOUS_COLUMN',
        `${found.length} selected columns are called ${quote(node.name.text)}.`,
        node.span,
      );
    },
  };
}
