import { QueryError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { Cursor } from './cursor.ts';
import { withoutPrompts } from './prompts.ts';
import { parseQuery } from './queries.ts';
import { parseStatement } from './statements.ts';
import type { Statement } from './tree.ts';

export interface Parsed {
  /** With errors, these are the parts that could be read. */
  readonly statements: readonly Statement[];
  readonly errors: readonly QueryError[];
}

const MOST_ERRORS = 20;

export function parse(sql: string): Parsed {
  if (sql.length > LIMITS.scriptCharacters) {
    const message = `The script is longer than the limit of ${LIMITS.scriptCharacters / 2 ** 20} MB. Give its rows as a table.`;
    return { statements: [], errors: [new QueryError('compile', 'LIMIT', message, { from: 0, to: 1 })] };
  }
  const cursor = new Cursor(withoutPrompts(sql), parseQuery);
  const statements: Statement[] = [];
  const parseOne = (): void => {
    const parsed = parseStatement(cursor);
    for (const statement of parsed) statements.push(statement);
    if (parsed.length > 0 && !cursor.isAtEnd && !cursor.at(';')) cursor.fail('the end of the statement');
  };
  const skipStatement = (): void => {
    while (!cursor.isAtEnd && !cursor.at(';')) cursor.next();
  };
  while (!cursor.isAtEnd && cursor.errors.length < MOST_ERRORS) {
    if (!cursor.accept(';')) cursor.recover(parseOne, skipStatement);
  }
  return { statements, errors: cursor.errors };
}
