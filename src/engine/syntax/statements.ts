import type { Cursor } from './cursor.ts';
import { parseFunctionDefinition } from './functions.ts';
import { atQuery } from './primaries.ts';
import { parseColumnNames, parseTableName } from './queries.ts';
import { parseTableElements, skipTableOptions } from './tables.ts';
import type { Statement } from './tree.ts';

/** Statements that scripts carry along, and that change nothing here. */
const PASSED_OVER = ['COMMIT', 'ALTER SESSION', 'SET', 'USE', 'ADD JAR'];
const LIFETIMES = ['GLOBAL TEMPORARY', 'TEMPORARY SYSTEM', 'TEMPORARY', 'TEMP'];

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
  if (cursor.accept('DROP')) {
    const kind = parseObjectKind(cursor) === 'FUNCTION' ? 'dropFunction' : 'drop';
    cursor.accept('IF EXISTS');
    const name = parseTableName(cursor);
    cursor.acceptOneOf('PURGE', 'CASCADE CONSTRAINTS', 'CASCADE');
    return { kind, name, span: cursor.spanFrom(first) };
  }
  if (!cursor.acceptOneOf(...PASSED_OVER)) cursor.fail('SELECT, WITH, VALUES, CREATE or INSERT');
  cursor.skipUntil(() => false);
  return undefined;
}

function parseObjectKind(cursor: Cursor): 'TABLE' | 'VIEW' | 'FUNCTION' {
  cursor.acceptOneOf(...LIFETIMES);
  return cursor.acceptOneOf('TABLE', 'VIEW', 'FUNCTION') ?? cursor.fail('TABLE, VIEW or FUNCTION');
}

function parseCreate(cursor: Cursor): Statement {
  const first = cursor.next();
  const replaces = cursor.accept('OR REPLACE');
  const objectKind = parseObjectKind(cursor);
  const onConflict = cursor.accept('IF NOT EXISTS') ? 'keep' : replaces ? 'replace' : 'refuse';
  const name = parseTableName(cursor);
  if (objectKind === 'FUNCTION') {
    const definition = parseFunctionDefinition(cursor, name);
    return { kind: 'createFunction', name, onConflict, ...definition, span: cursor.spanFrom(first) };
  }
  const isView = objectKind === 'VIEW';
  const columnNames = parseColumnNames(cursor);
  skipTableOptions(cursor);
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
  const elements = parseTableElements(cursor);
  skipTableOptions(cursor);
  return { kind: 'createTable', name, onConflict, ...elements, span: cursor.spanFrom(first) };
}
