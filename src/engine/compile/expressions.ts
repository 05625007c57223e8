import { refuse, refuseAt } from '../errors.ts';
import type { Span } from '../span.ts';
import type { BinaryOperator, Case, Expression, Subquery, TypeName } from '../syntax/tree.ts';
import { signed } from '../values/arithmetic.ts';
import { between, comparedType, distinctFrom, membership } from '../values/comparisons.ts';
import { parseInterval } from '../values/intervals.ts';
import { like } from '../values/like.ts';
import { AND, NOT, OR, choice, is, lookup } from '../values/logic.ts';
import { BOOLEAN, NULL_TYPE, TEXT, type SqlType } from '../values/types.ts';
import { bindFunction } from './calls.ts';
import { descend, type Context, type Scope } from './context.ts';
import { numberLiteral } from './literals.ts';
import { apply, cast, constant, convert, requireCondition } from './operations.ts';
import { columnsOf, project, type Expr } from './plan.ts';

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
    case 'binary':
      return binary(node.operator, bind(node.left, scope), bind(node.right, scope), span, scope);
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
      const operands = bindAll(node.operands);
      return apply('BETWEEN', operands, span, () => between(operands));
    }
    case 'in': {
      const operands = bindAll(node.operands);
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

function binary(operator: BinaryOperator, left: Expr, right: Expr, span: Span, { context }: Scope): Expr {
  return apply(operator, [left, right], span, () => {
    switch (operator) {
      case '||':
        return context.dialect.concatenation([left, right]);
      case '+':
      case '-':
      case '*':
      case '/':
      case '%':
        return context.dialect.arithmetic(operator, left, right);
      default:
        return context.dialect.comparison(operator === '!=' ? '<>' : operator, left, right);
    }
  });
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
  const { span } = node;
  const plan = scope.context.planQuery(node.query, { ...scope.context, outer: scope });
  if (node.form === 'exists')
    return { kind: 'subquery', form: 'exists', plan, args: [], type: BOOLEAN, span };
  if (plan.fields.length !== 1) {
    refuse(
      'SUBQUERY_SHAPE',
      `This subquery must give one column, but gives ${plan.fields.length}.`,
      node.query.span,
    );
  }
  const [column] = columnsOf(plan.fields, span);
  if (node.form !== 'in')
    return { kind: 'subquery', form: 'scalar', plan, args: [], type: column.type, span };
  const operand = bind(node.operand, scope);
  const type = refuseAt(span, () => comparedType([operand, column]));
  const items = project(plan, [convert(column, type)], ['item']);
  return { kind: 'subquery', form: 'in', plan: items, args: [convert(operand, type)], type: BOOLEAN, span };
}
