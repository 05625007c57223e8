import type { ColumnName, Expression, Join, Query, Select, SortItem } from '../../../engine/syntax/tree.ts';
import { clausesIn, nodesIn } from '../../../engine/syntax/walk.ts';
import { contains, sql } from '../draft.ts';
import type { Translation } from './translation.ts';

/** The SQL around the clause. */
export function translateQueries(translation: Translation): void {
  const { query } = translation;
  for (const node of nodesIn(query, 'query', 'select', 'match', 'table', 'join', 'call', 'column')) {
    if (node.kind === 'query') {
      if (node !== query || !dropFinalOrder(translation)) placeNulls(node.orderBy, translation);
      translateLimit(node, translation);
    } else if (node.kind === 'select') translateSelect(node, translation);
    else if (node.kind === 'column') checkRownum(node, translation);
    else if (node.kind === 'call') placeNulls(node.over?.orderBy ?? [], translation);
    else if (node.kind === 'join') checkJoin(node, translation);
    else if (node.kind === 'table' && node.name.text.toUpperCase() === 'DUAL') {
      translation.change(node.span, '(SELECT 1 AS dummy)', 'has no table DUAL.');
    } else if (
      node.kind === 'match' &&
      node.input.kind === 'aliased' &&
      translation.isFor('flink') &&
      !node.input.alias.columns
    ) {
      translation.change(node.input.span, node.input.source, 'takes no alias before MATCH_RECOGNIZE.');
    }
  }
  // Flink's planner fails on NULLS FIRST and NULLS LAST inside the clause.
  if (!translation.isFor('flink'))
    for (const { orderBy } of clausesIn(query)) placeNulls(orderBy, translation);
}

function endOf({ expression }: SortItem, translation: Translation): number {
  const tokens = translation.tokens(expression.span.to, translation.text.length);
  const count = tokens.findIndex(({ key }) => !['ASC', 'DESC', 'NULLS', 'FIRST', 'LAST'].includes(key));
  return tokens[(count < 0 ? tokens.length : count) - 1]?.to ?? expression.span.to;
}

/** Descending, NULL comes last on every engine. */
function placeNulls(items: readonly SortItem[], translation: Translation): void {
  const { isNullLowest } = translation.source;
  if (isNullLowest === translation.target.dialect.isNullLowest) return;
  for (const item of items.filter(({ nulls, isDescending }) => !nulls && !isDescending)) {
    translation.rewriter.insert(endOf(item, translation), ` NULLS ${isNullLowest ? 'FIRST' : 'LAST'}`);
    translation.explain(
      item.expression.span,
      `sorts NULL ${isNullLowest ? 'last' : 'first'} unless told.`,
      'runs',
    );
  }
}

/** Returns whether it was dropped. */
function dropFinalOrder(translation: Translation): boolean {
  const { body, orderBy, limit, offset } = translation.query;
  const isNeeded = limit !== undefined || offset !== undefined;
  if (!translation.isFor('flink') || translation.isNative || orderBy.length === 0 || isNeeded) return false;
  const tokens = translation.tokens(0, orderBy[0].expression.span.from);
  const span = { from: Math.max(body.span.to, tokens.at(-3)!.to), to: endOf(orderBy.at(-1)!, translation) };
  translation.rewriter.replace(span, '');
  const message =
    'A stream has no end at which to sort, so the last ORDER BY is left out. The rows come in another order.';
  translation.find('runs', message, { ...span, from: tokens.at(-2)!.from });
  return true;
}

function translateLimit({ body, orderBy, limit, offset, span }: Query, translation: Translation): void {
  if (limit === undefined && offset === undefined) return;
  const tokens = translation.tokens((orderBy.at(-1)?.expression ?? body).span.to, span.to);
  const first = tokens.find(({ key }) => ['LIMIT', 'OFFSET', 'FETCH'].includes(key));
  if (!first) return;
  const tail = { from: first.from, to: tokens.findLast(({ key }) => key !== ')')!.to };
  const parts = [
    limit === undefined ? [] : `LIMIT ${limit}`,
    offset === undefined ? [] : `OFFSET ${offset}`,
  ].flat();
  const wanted = (translation.isFor('trino') ? parts.reverse() : parts).join(' ');
  const isStandard =
    first.key !== 'LIMIT' && tokens.some(({ key }) => key === 'FETCH') && !translation.isFor('databricks');
  if (!isStandard && translation.textAt(tail).toUpperCase().replace(/\s+/g, ' ') !== wanted) {
    translation.change(tail, wanted, `writes this as \`${wanted}\`.`);
  }
}

function checkRownum(column: ColumnName, translation: Translation): void {
  if (
    !translation.isFor('trino') ||
    column.name.text.toUpperCase() !== 'ROWNUM' ||
    translation.meanings.isInput(column)
  )
    return;
  translation.find(
    'refused',
    'Trino has no ROWNUM. Use LIMIT, or `ROW_NUMBER() OVER (ORDER BY …)`.',
    column.span,
  );
}

/** The engines disagree on whether a column that both sides share may have a prefix, or must. */
function checkJoin({ using, span }: Join, translation: Translation): void {
  if (!using || translation.isFor('databricks')) return;
  const shared = using === 'natural' ? [] : using.map(({ text }) => text.toUpperCase());
  const [select] = nodesIn(translation.query, 'select')
    .filter((outer) => contains(outer.span, span))
    .slice(-1);
  const reads = nodesIn([select.items, select.where, select.groupBy, select.having], 'column').filter(
    ({ name }) => shared.includes(name.text.toUpperCase()),
  );
  const odd = reads.find(({ qualifier }) => (qualifier !== undefined) === translation.isFor('trino'));
  if (using !== 'natural' && !odd) return;
  const what = odd ? `a column of USING ${odd.qualifier ? 'with' : 'without'} a prefix` : 'NATURAL JOIN';
  if (translation.isFor('trino'))
    translation.find('refused', `Trino refuses ${what}. Join with ON.`, odd?.span ?? span);
  else translation.find('unknown', `Flink can find ${what} ambiguous. Join with ON.`, odd?.span ?? span);
}

function translateSelect(select: Select, translation: Translation): void {
  for (const { window } of select.windows ?? []) placeNulls(window.orderBy, translation);
  const overs = nodesIn(select.items, 'call').filter(({ over }) => over);
  const ranking = overs.find(({ args }) => args.length === 0);
  if (translation.isFor('flink') && ranking && overs.some(({ args }) => args.length > 0)) {
    const message = `Flink can take the window of ${ranking.name} for another than that of the rest, and refuse them. Compute it in a subquery.`;
    translation.find('unknown', message, ranking.span);
  }
  if (select.qualify && translation.isFor('trino')) {
    const message =
      'Trino has no QUALIFY. Select the window function in a subquery, and test it with WHERE outside.';
    translation.find('refused', message, select.qualify.span);
  }
  translateGrouping(select, translation);
}

function translateGrouping({ items, groupBy, having }: Select, translation: Translation): void {
  if (translation.isFor('databricks')) return;
  const repeat = (node: Expression, { expression }: Select['items'][number]): void => {
    const piece = expression.kind === 'binary' ? sql`(${expression})` : expression;
    translation.change(
      node.span,
      piece,
      'groups by an expression, and not by its place or its name in the select list.',
    );
  };
  const hasStar = items.some(({ expression }) => expression.kind === 'star');
  for (const key of groupBy) {
    if (key.kind === 'number' && translation.isFor('flink') && !hasStar)
      repeat(key, items[Number(key.text) - 1]);
  }
  for (const column of nodesIn([groupBy, having], 'column')) {
    const item = items.find(({ alias }) => alias?.text.toUpperCase() === column.name.text.toUpperCase());
    if (item && !column.qualifier && !translation.meanings.isInput(column)) repeat(column, item);
  }
}
