import type { Inner } from './calls.ts';
import type { Cursor } from './cursor.ts';
import { atQuery, parsePrimary } from './primaries.ts';
import { parseTypeName } from './literals.ts';
import type { BinaryOperator, Expression, SortItem } from './tree.ts';

// One function for each level of precedence, loosest first.

export function parseExpression(cursor: Cursor): Expression {
  return cursor.nested(() =>
    parseJunction(cursor, 'OR', () => parseJunction(cursor, 'AND', () => parseNot(cursor))),
  );
}

export function innerOf(cursor: Cursor): Inner {
  return {
    expression: () => parseExpression(cursor),
    value: () => cursor.nested(() => parseValue(cursor)),
    sortItem: () => parseSortItem(cursor),
  };
}

export function parseSortItem(cursor: Cursor): SortItem {
  const expression = parseExpression(cursor);
  const isDescending = cursor.acceptOneOf('ASC', 'DESC') === 'DESC';
  const nulls = cursor.accept('NULLS')
    ? (cursor.acceptOneOf('FIRST', 'LAST') ?? cursor.fail('FIRST or LAST'))
    : undefined;
  return { expression, isDescending, nulls };
}

function parseJunction(cursor: Cursor, keyword: 'AND' | 'OR', parseOperand: () => Expression): Expression {
  const first = cursor.peek();
  const operands = [parseOperand()];
  while (cursor.accept(keyword)) operands.push(parseOperand());
  if (operands.length === 1) return operands[0];
  return { kind: keyword === 'AND' ? 'and' : 'or', operands, span: cursor.spanFrom(first) };
}

function parseNot(cursor: Cursor): Expression {
  const first = cursor.peek();
  if (!cursor.accept('NOT')) return parsePredicate(cursor);
  return { kind: 'not', operand: cursor.nested(() => parseNot(cursor)), span: cursor.spanFrom(first) };
}

function parsePredicate(cursor: Cursor): Expression {
  const first = cursor.peek();
  let left = parseValue(cursor);
  const operator = cursor.acceptOneOf('=', '<>', '!=', '<', '<=', '>', '>=');
  if (operator) {
    if (operator === '=' && cursor.at('=')) cursor.fail('a value (SQL compares with a single `=`)');
    left = { kind: 'binary', operator, left, right: parseValue(cursor), span: cursor.spanFrom(first) };
  } else {
    const isNegated = cursor.accept('NOT');
    const test = parseRangeTest(cursor, left);
    if (isNegated) left = negation(test ?? cursor.fail('IN, BETWEEN or LIKE after NOT'));
    else left = test ?? left;
  }
  if (!cursor.accept('IS')) return left;
  return cursor.accept('NOT') ? negation(parseIs(cursor, left)) : parseIs(cursor, left);
}

function negation(operand: Expression): Expression {
  return { kind: 'not', operand, span: operand.span };
}

function parseRangeTest(cursor: Cursor, operand: Expression): Expression | undefined {
  const keyword = cursor.acceptOneOf('BETWEEN', 'IN', 'LIKE', 'ILIKE');
  if (keyword === undefined) return undefined;
  if (keyword === 'IN') return parseIn(cursor, operand);
  const operands = [operand, parseValue(cursor)];
  if (keyword === 'BETWEEN') cursor.expect('AND', 'between the two bounds');
  if (keyword === 'BETWEEN' || cursor.accept('ESCAPE')) operands.push(parseValue(cursor));
  const kind = keyword === 'BETWEEN' ? 'between' : keyword === 'LIKE' ? 'like' : 'ilike';
  return { kind, operands, span: cursor.spanFrom(operand.span) };
}

function parseIn(cursor: Cursor, operand: Expression): Expression {
  if (cursor.at('(') && atQuery(cursor, 1)) {
    const [query] = cursor.bracketedList(() => cursor.query());
    return { kind: 'subquery', form: 'in', operand, query, span: cursor.spanFrom(operand.span) };
  }
  const items = cursor.bracketedList(() => parseExpression(cursor));
  return { kind: 'in', operands: [operand].concat(items), span: cursor.spanFrom(operand.span) };
}

function parseIs(cursor: Cursor, operand: Expression): Expression {
  if (cursor.accept('DISTINCT FROM')) {
    return {
      kind: 'distinctFrom',
      operands: [operand, parseValue(cursor)],
      span: cursor.spanFrom(operand.span),
    };
  }
  const word =
    cursor.acceptOneOf('NULL', 'UNKNOWN', 'TRUE', 'FALSE') ??
    cursor.fail('NULL, TRUE, FALSE or DISTINCT FROM');
  const value = word === 'TRUE' ? true : word === 'FALSE' ? false : null;
  return { kind: 'is', operand, value, span: cursor.spanFrom(operand.span) };
}

const VALUE_OPERATORS: readonly (readonly BinaryOperator[])[] = [['||'], ['+', '-'], ['*', '/', '%']];

/** An expression with no comparison or logic at its top. */
function parseValue(cursor: Cursor, level = 0): Expression {
  if (level === VALUE_OPERATORS.length) return parseSigned(cursor);
  const first = cursor.peek();
  let left = parseValue(cursor, level + 1);
  while (VALUE_OPERATORS[level].includes(cursor.peek().key as BinaryOperator)) {
    const operator = cursor.next().key as BinaryOperator;
    left = {
      kind: 'binary',
      operator,
      left,
      right: parseValue(cursor, level + 1),
      span: cursor.spanFrom(first),
    };
  }
  return left;
}

function parseSigned(cursor: Cursor): Expression {
  const first = cursor.peek();
  const operator = cursor.acceptOneOf('+', '-');
  if (operator) {
    return {
      kind: 'sign',
      operator,
      operand: cursor.nested(() => parseSigned(cursor)),
      span: cursor.spanFrom(first),
    };
  }
  let operand = parsePrimary(cursor, innerOf(cursor));
  while (cursor.accept('::')) {
    operand = {
      kind: 'cast',
      operand,
      type: parseTypeName(cursor),
      isTry: false,
      span: cursor.spanFrom(first),
    };
  }
  return operand;
}
