import { refuse } from '../errors.ts';
import type { Cursor } from './cursor.ts';
import { parseExpression, parseSortItem } from './expressions.ts';
import { parseMatchClause } from './match-clause.ts';
import type { Name, NamedQuery, Query, QueryBody, Select, Source, Values } from './tree.ts';

export function parseQuery(cursor: Cursor): Query {
  const first = cursor.peek();
  refuseUnsupported(cursor, ['WITH RECURSIVE']);
  const named = cursor.accept('WITH') ? cursor.list(() => parseNamedQuery(cursor)) : [];
  const body = parseUnions(cursor);
  const orderBy = cursor.accept('ORDER BY') ? cursor.list(() => parseSortItem(cursor)) : [];
  return {
    kind: 'query',
    with: named,
    body,
    orderBy,
    ...parseRowRange(cursor),
    span: cursor.spanFrom(first),
  };
}

/** The last part of `catalog.schema.table`. */
export function parseTableName(cursor: Cursor): Name {
  let name = cursor.name('a table name');
  while (cursor.accept('.')) name = cursor.anyName('a table name');
  return name;
}

export function parseColumnNames(cursor: Cursor): Name[] | undefined {
  const isList = cursor.at('(') && cursor.atName(1) && (cursor.at(',', 2) || cursor.at(')', 2));
  return isList ? cursor.bracketedList(() => cursor.name('a column name')) : undefined;
}

function refuseUnsupported(cursor: Cursor, constructs: readonly string[]): void {
  const first = cursor.peek();
  const found = cursor.acceptOneOf(...constructs);
  if (found) refuse('UNSUPPORTED', `${found} is not supported.`, cursor.spanFrom(first));
}

function parseNamedQuery(cursor: Cursor): NamedQuery {
  const name = cursor.name('a name after WITH');
  const columns = parseColumnNames(cursor);
  cursor.expect('AS');
  return { name, columns, query: parseBracketedQuery(cursor) };
}

function parseBracketedQuery(cursor: Cursor): Query {
  cursor.expect('(');
  const query = cursor.query();
  cursor.expect(')', 'to close the subquery');
  return query;
}

function parseRowRange(cursor: Cursor): Pick<Query, 'offset' | 'limit'> {
  const count = (): number => cursor.wholeNumber('a number of rows');
  const parseOffset = (): number | undefined => {
    const rows = cursor.accept('OFFSET') ? count() : undefined;
    if (rows !== undefined) cursor.acceptOneOf('ROWS', 'ROW');
    return rows;
  };
  const offset = parseOffset();
  if (cursor.accept('LIMIT'))
    return { limit: cursor.accept('ALL') ? undefined : count(), offset: offset ?? parseOffset() };
  if (!cursor.acceptOneOf('FETCH FIRST', 'FETCH NEXT')) return { offset };
  const limit = cursor.peek().kind === 'number' ? count() : 1;
  if (!cursor.acceptOneOf('ROWS ONLY', 'ROW ONLY')) cursor.fail('ROWS ONLY');
  return { offset, limit };
}

function parseUnions(cursor: Cursor): QueryBody {
  const first = cursor.peek();
  let body = parseTerm(cursor);
  for (;;) {
    refuseUnsupported(cursor, ['INTERSECT', 'EXCEPT', 'MINUS']);
    if (!cursor.at('UNION')) return body;
    const isAll = cursor.at('UNION ALL');
    const parts = [body];
    // A run of one kind of UNION stays flat, since people paste data as thousands of them.
    while (cursor.at('UNION') && cursor.at('UNION ALL') === isAll) {
      cursor.acceptOneOf('UNION ALL', 'UNION DISTINCT', 'UNION');
      parts.push(parseTerm(cursor));
    }
    body = { kind: 'union', isAll, parts, span: cursor.spanFrom(first) };
  }
}

function parseTerm(cursor: Cursor): QueryBody {
  if (cursor.at('(')) return parseBracketedQuery(cursor);
  return cursor.at('VALUES') ? parseValues(cursor) : parseSelect(cursor);
}

function parseValues(cursor: Cursor): Values {
  const first = cursor.next();
  const rows = cursor.list(() => {
    const start = cursor.peek();
    if (cursor.at('ROW (')) cursor.next();
    const cells = cursor.at('(')
      ? cursor.bracketedList(() => parseExpression(cursor))
      : [parseExpression(cursor)];
    return { cells, span: cursor.spanFrom(start) };
  });
  return { kind: 'values', rows, span: cursor.spanFrom(first) };
}

function parseSelect(cursor: Cursor): Select {
  const first = cursor.peek();
  cursor.expect('SELECT');
  const isDistinct = cursor.acceptOneOf('DISTINCT', 'ALL') === 'DISTINCT';
  const items = cursor.list(() => {
    const expression = parseExpression(cursor);
    return { expression, alias: expression.kind === 'star' ? undefined : cursor.optionalAlias() };
  });
  const from = cursor.accept('FROM') ? parseSource(cursor) : undefined;
  refuseUnsupported(cursor, ['JOIN', 'INNER JOIN', 'LEFT JOIN', 'RIGHT JOIN', 'FULL JOIN', 'CROSS JOIN']);
  const where = cursor.accept('WHERE') ? parseExpression(cursor) : undefined;
  const groupBy = cursor.accept('GROUP BY') ? cursor.list(() => parseExpression(cursor)) : [];
  const having = cursor.accept('HAVING') ? parseExpression(cursor) : undefined;
  refuseUnsupported(cursor, ['QUALIFY', 'WINDOW']);
  return { kind: 'select', isDistinct, items, from, where, groupBy, having, span: cursor.spanFrom(first) };
}

function parseSource(cursor: Cursor): Source {
  let source = withAlias(cursor, parsePlainSource(cursor));
  while (cursor.at('MATCH_RECOGNIZE')) {
    const clause = parseMatchClause(cursor);
    source = withAlias(cursor, { kind: 'match', input: source, clause, span: cursor.spanFrom(source.span) });
  }
  return source;
}

function parsePlainSource(cursor: Cursor): Source {
  const first = cursor.peek();
  if (cursor.at('VALUES')) {
    const body = parseValues(cursor);
    return {
      kind: 'derived',
      query: { kind: 'query', with: [], body, orderBy: [], span: body.span },
      span: body.span,
    };
  }
  if (!cursor.at('(')) return { kind: 'table', name: parseTableName(cursor), span: cursor.spanFrom(first) };
  if (!cursor.atName(1) || cursor.at('VALUES', 1)) {
    return { kind: 'derived', query: parseBracketedQuery(cursor), span: cursor.spanFrom(first) };
  }
  cursor.next();
  const source = cursor.nested(() => parseSource(cursor));
  cursor.expect(')');
  return source;
}

function withAlias(cursor: Cursor, source: Source): Source {
  const name = cursor.optionalAlias();
  if (!name) return source;
  if (/^MATCH_?REC/i.test(name.text) && cursor.at('(')) {
    refuse('SYNTAX', 'The clause is spelled MATCH_RECOGNIZE.', name.span);
  }
  return {
    kind: 'aliased',
    source,
    alias: { name, columns: parseColumnNames(cursor) },
    span: cursor.spanFrom(source.span),
  };
}
