import type { Cursor } from './cursor.ts';
import { parseExpression } from './expressions.ts';
import { parseTypeName } from './literals.ts';
import { atQuery } from './primaries.ts';
import { parseColumnNames, parseTableName } from './queries.ts';
import type { ColumnDeclaration, CreateAs, CreateTable, Expression, Statement } from './tree.ts';

/** Statements that scripts carry along, and that change nothing here. */
const PASSED_OVER = ['COMMIT', 'ALTER SESSION', 'SET', 'USE'];
const CONSTRAINTS = ['CONSTRAINT', 'PRIMARY KEY', 'FOREIGN KEY', 'UNIQUE (', 'CHECK ('];

/** Gives nothing for a statement that has no effect. */
export function parseStatement(cursor: Cursor): Statement | undefined {
  const first = cursor.peek();
  if (atQuery(cursor) || cursor.at('(')) return cursor.query();
  if (cursor.at('CREATE')) return parseCreate(cursor);
  if (cursor.accept('INSERT')) {
    cursor.expect('INTO');
    const name = parseTableName(cursor);
    return {
      kind: 'insert',
      name,
      columns: parseColumnNames(cursor),
      query: cursor.query(),
      span: cursor.spanFrom(first),
    };
  }
  if (cursor.acceptOneOf('DROP TABLE', 'DROP VIEW')) {
    cursor.accept('IF EXISTS');
    const name = parseTableName(cursor);
    cursor.acceptOneOf('PURGE', 'CASCADE CONSTRAINTS', 'CASCADE');
    return { kind: 'drop', name, span: cursor.spanFrom(first) };
  }
  if (!cursor.acceptOneOf(...PASSED_OVER)) cursor.fail('SELECT, WITH, VALUES, CREATE or INSERT');
  cursor.skipUntil(() => false);
  return undefined;
}

function parseCreate(cursor: Cursor): CreateTable | CreateAs {
  const first = cursor.next();
  const replaces = cursor.accept('OR REPLACE');
  cursor.acceptOneOf('GLOBAL TEMPORARY', 'TEMPORARY', 'TEMP');
  const isView = (cursor.acceptOneOf('TABLE', 'VIEW') ?? cursor.fail('TABLE or VIEW')) === 'VIEW';
  const onConflict = cursor.accept('IF NOT EXISTS') ? 'keep' : replaces ? 'replace' : 'refuse';
  const name = parseTableName(cursor);
  const columnNames = parseColumnNames(cursor);
  if (isView || columnNames || cursor.at('AS')) {
    cursor.expect('AS', isView ? 'and a query' : 'and a query, or a type for each column');
    return {
      kind: 'createAs',
      name,
      onConflict,
      isView,
      columns: columnNames,
      query: cursor.query(),
      span: cursor.spanFrom(first),
    };
  }
  const columns = cursor
    .bracketedList(() => parseTableElement(cursor))
    .filter((column) => column !== undefined);
  return { kind: 'createTable', name, onConflict, columns, span: cursor.spanFrom(first) };
}

/** Constraints are read past: they could only refuse data, never change a match. */
function parseTableElement(cursor: Cursor): ColumnDeclaration | undefined {
  const isConstraint = CONSTRAINTS.some((keys) => cursor.at(keys));
  const column = isConstraint
    ? undefined
    : { name: cursor.name('a column name'), type: parseTypeName(cursor) };
  let defaultValue: Expression | undefined;
  for (;;) {
    cursor.skipUntil(() => cursor.at(',') || cursor.at('DEFAULT'));
    if (!cursor.accept('DEFAULT')) return column && { ...column, defaultValue };
    defaultValue = parseExpression(cursor);
  }
}
