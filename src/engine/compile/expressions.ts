import { refuse, refuseAt } from '../errors.ts';
import type { Span } from '../span.ts';
import type { BinaryOperator, Case, ColumnName, Expression, Subquery, TypeName } from '../syntax/tree.ts';
import { signed } from '../values/arithmetic.ts';
import { between, comparedType, distinctFrom, membership } from '../values/comparisons.ts';
import { parseInterval } from '../values/intervals.ts';
import { like } from '../values/like.ts';
import { AND, NOT, OR, choice, is, lookup } from '../values/logic.ts';
import { BOOLEAN, NULL_TYPE, TEXT, type SqlType } from '../values/types.ts';
import { bindFunction } from './calls.ts';
import { descend, type Context, type Scope } from './context.ts';
import { fingerprint } from './grouping.ts';
import { numberLiteral } from './literals.ts';
import { apply, cast, constant, convert, requireCondition } from './operations.ts';
import { columnsOf, project, type Correlation, type Expr } from './plan.ts';
import { comparable, convertsDays, fractionOf, inDays, isProduct, summable } from './vendor-habits.ts';

/** Resolves the names in an expression and works out its types. */
export function bind(node: Expression, scope: Scope): Expr {
  return descend(scope.context, node.span, () => bindNode(node, scope));
}

export function bindCondition(node: Expression, scope: Scope, place: string): Expr {
  return requireCondition(bind(node, scope), place);
}

export function bindType({ name, sizes, span }: TypeName, { dialect }: Context): SqlType {
  return refuseAt(span, () => dialect.typeNamed(name, sizes));
}

function bindNode(node: Expression, scope: Scope): Expr {
  const { span } = node;
  const { context } = scope;
  const bindAll = (nodes: readonly Expression[]): Expr[] => nodes.map((operand) => bind(operand, scope));
  switch (node.kind) {
    case 'number':
      return numberLiteral(node.text, span);
    case 'string':
      return constant(node.text, TEXT, span);
    case 'truth':
      return constant(node.value, node.value === null ? NULL_TYPE : BOOLEAN, span);
    case 'typedLiteral':
      return convert(constant(node.text, TEXT, span), bindType(node.type, context));
    case 'interval': {
      const { value, type } = refuseAt(span, () => parseInterval(node.text, node.units));
      return constant(value, type, span);
    }
    case 'column':
      return scope.column(node);
    case 'star':
      return refuse('SYNTAX', '`*` stands only in a select list or in `COUNT(*)`.', span);
    case 'call':
      return bindFunction(node, scope, (argument) => bind(argument, scope));
    case 'sign': {
      const operand = bind(node.operand, scope);
      return apply(node.operator, [operand], span, () => signed(node.operator, operand));
    }
    case 'binary': {
      if (!isProduct(node)) return binary(node.operator, bindAll([node.left, node.right]), span, context);
      const product = bindProduct(node, scope);
      return context.dialect.takesVendorHabits && convertsDays(node) ? inDays(product) : product;
    }
    case 'not':
      return apply('NOT', [bindCondition(node.operand, scope, 'NOT')], span, () => NOT);
    case 'and':
    case 'or': {
      const name = node.kind.toUpperCase();
      const operands = node.operands.map((operand) => bindCondition(operand, scope, name));
      return apply(name, operands, span, () => (node.kind === 'and' ? AND : OR));
    }
    case 'is': {
      const operand =
        node.value === null ? bind(node.operand, scope) : bindCondition(node.operand, scope, 'IS');
      return apply(`IS ${node.value}`, [operand], span, () => is(node.value));
    }
    case 'distinctFrom': {
      const [left, right] = bindAll(node.operands);
      return apply('IS DISTINCT FROM', [left, right], span, () => distinctFrom(left, right));
    }
    case 'between': {
      const operands = comparable(bindAll(node.operands), span, context);
      return apply('BETWEEN', operands, span, () => between(operands));
    }
    case 'in': {
      const operands = comparable(bindAll(node.operands), span, context);
      return apply('IN', operands, span, () => {
        // IN is a series of `=`, so what the dialect refuses there, it refuses here.
        for (const item of operands.slice(1)) context.dialect.comparison('=', operands[0], item);
        return membership(operands);
      });
    }
    case 'like':
    case 'ilike':
      return apply(node.kind.toUpperCase(), bindAll(node.operands), span, () => like(node.kind === 'ilike'));
    case 'case':
      return bindCase(node, scope);
    case 'cast':
      return cast(
        bind(node.operand, scope),
        bindType(node.type, context),
        span,
        node.isTry,
        context.dialect.cast,
      );
    case 'subquery':
      return bindSubquery(node, scope);
  }
}

/** An interval stays one through a whole product, so that turning it into days rounds only once. */
function bindProduct(node: Expression, scope: Scope): Expr {
  if (!isProduct(node)) return bind(node, scope);
  const operands = [node.left, node.right].map((part) =>
    descend(scope.context, part.span, () => bindProduct(part, scope)),
  );
  const { context } = scope;
  if (context.dialect.takesVendorHabits && node.operator === '/' && operands[0].type.kind === 'interval') {
    const [above, below] = fractionOf(node.right);
    // `d / (1 / 1440)` is worked out as `d * 1440 / 1`, since the quotient would be rounded.
    if (
      below.length > 0 &&
      [...above, ...below].every((part) => part.kind === 'number' && Number(part.text))
    ) {
      return [...below, ...above].reduce(
        (result, part, i) =>
          binary(i < below.length ? '*' : '/', [result, bind(part, scope)], node.span, context),
        operands[0],
      );
    }
  }
  return binary(node.operator, operands, node.span, context);
}

function binary(operator: BinaryOperator, operands: readonly Expr[], span: Span, context: Context): Expr {
  const { dialect } = context;
  switch (operator) {
    case '||':
      return apply(operator, operands, span, () => dialect.concatenation(operands));
    case '+':
    case '-':
    case '*':
    case '/':
    case '%': {
      const [left, right] = summable(operator, operands, context);
      return apply(operator, [left, right], span, () => dialect.arithmetic(operator, left, right));
    }
    default: {
      const [left, right] = comparable(operands, span, context);
      return apply(operator, [left, right], span, () =>
        dialect.comparison(operator === '!=' ? '<>' : operator, left, right),
      );
    }
  }
}

function bindCase(node: Case, scope: Scope): Expr {
  const results = node.branches.map(({ result }) => bind(result, scope));
  results.push(node.otherwise ? bind(node.otherwise, scope) : constant(null, NULL_TYPE, node.span));
  if (node.subject) {
    const compared = [node.subject, ...node.branches.map(({ when }) => when)].map((part) =>
      bind(part, scope),
    );
    return apply('CASE OF', [...compared, ...results], node.span, () => lookup(compared, results));
  }
  const conditions = node.branches.map(({ when }) => bindCondition(when, scope, 'WHEN'));
  const operands = results.flatMap((result, i) =>
    i < conditions.length ? [conditions[i], result] : [result],
  );
  return apply('CASE', operands, node.span, () => choice(operands));
}

function bindSubquery(node: Subquery, scope: Scope): Expr {
  const { span, form } = node;
  const correlation: Correlation = { values: [] };
  const args: Expr[] = [];
  const outer = (column: ColumnName): Expr | undefined => {
    const found = scope.knows(column) ? outerColumn(column, scope) : scope.context.outer?.(column);
    return found && outerValue(found, correlation, args.push(found) - 1);
  };
  const plan = scope.context.planQuery(node.query, { ...scope.context, outer });
  if (scope.isOfMatch && args.length > 0) refuse('UNSUPPORTED', UNCORRELATED_ONLY, args[0].span);
  const subquery = {
    kind: 'subquery',
    form,
    plan,
    args,
    correlation: args.length > 0 ? correlation : undefined,
    type: BOOLEAN,
    span,
  } as const;
  if (form === 'exists') return subquery;
  if (plan.fields.length !== 1) {
    refuse(
      'SUBQUERY_SHAPE',
      `This subquery must give one column, but gives ${plan.fields.length}.`,
      node.query.span,
    );
  }
  const [column] = columnsOf(plan.fields, span);
  if (node.form !== 'in') return { ...subquery, type: column.type };
  const operand = bind(node.operand, scope);
  const type = refuseAt(span, () => comparedType([operand, column]));
  return {
    ...subquery,
    plan: project(plan, [convert(column, type)], ['item']),
    args: [convert(operand, type), ...args],
  };
}

const UNCORRELATED_ONLY =
  'A subquery inside MATCH_RECOGNIZE cannot use pattern variables or the columns of the match. Make it a column of the input.';

function outerColumn(node: ColumnName, scope: Scope): Expr {
  return scope.isOfMatch ? refuse('UNSUPPORTED', UNCORRELATED_ONLY, node.span) : scope.column(node);
}

function outerValue(expr: Expr, correlation: Correlation, index: number): Expr {
  const { type, span } = expr;
  const operation = { type, build: () => () => correlation.values[index] };
  return { kind: 'call', name: `OUTER ${fingerprint(expr)}`, operation, args: [], correlation, type, span };
}
