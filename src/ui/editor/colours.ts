import { DIALECT_NAMINGS, type DialectName } from '../../engine/dialects/names.ts';
import { highlight, type Highlight } from '../../engine/syntax/highlight.ts';
import { colourOf } from '../common/Chip.tsx';

/** Past this, a script is mostly data, and reading it on each key press would slow the typing. */
export const LONGEST_READ = 200_000;

export function highlightsOf(sql: string, dialect: DialectName): Highlight[] {
  return sql.length > LONGEST_READ ? [] : highlight(sql, DIALECT_NAMINGS[dialect].variableName);
}

export function classOf(token: Highlight): string {
  return token.role === 'variable' ? `sql-variable ${colourOf(token.index)}` : `sql-${token.role}`;
}
