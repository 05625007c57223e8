import type { Dialect } from '../dialects/dialect.ts';
import { refuse } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Span } from '../span.ts';
import type { Call, ColumnName, Name, Query } from '../syntax/tree.ts';
import { quote } from '../wording.ts';
import type { Expr, Plan } from './plan.ts';
import type { UserFunctions } from './user-functions.ts';

/** What every part of the compiler can reach. */
export interface Context {
  readonly sql: string;
  readonly dialect: Dialect;
  /** Refuses a name that nothing defines. */
  readonly table: (name: Name) => Plan;
  readonly userFunctions: UserFunctions;
  readonly warn: (code: string, message: string, span: Span) => void;
  /** Expressions hold queries, so the way back up is handed in. */
  readonly planQuery: (query: Query, context: Context) => Plan;
  /** In a subquery, binds a column of a query around it, if one has that name. */
  readonly outer?: (node: ColumnName) => Expr | undefined;
  readonly isInsideClause?: boolean;
  readonly depth: { levels: number };
}

/** Gives meaning to what depends on where an expression stands. */
export interface Scope {
  readonly context: Context;
  column(node: ColumnName): Expr;
  /** Whether a subquery that names this column would be reaching out to this scope. */
  knows(node: ColumnName): boolean;
  /** Whether this is MEASURES or DEFINE. */
  readonly isOfMatch?: boolean;
  /** Aggregates, window functions and the functions of row patterns. */
  call(node: Call, extend?: (scope: Scope) => Scope): Expr;
}

export const CHAIN_LIMIT_MESSAGE = `More than ${LIMITS.chain} steps build on each other here, which is the limit.`;

/** Brackets are counted by the parser. This catches trees that grow deep without them, as `1 + 1 + …` does. */
export function descend<T>({ depth }: Context, span: Span, compile: () => T): T {
  if (++depth.levels > LIMITS.chain) refuse('LIMIT', CHAIN_LIMIT_MESSAGE, span);
  const result = compile();
  depth.levels--;
  return result;
}

export function textAt({ sql }: Pick<Context, 'sql'>, { from, to }: Span): string {
  return sql.slice(from, to).replace(/\s+/g, ' ');
}

/** Names of tables and columns are found in any letter case, but an exact spelling wins. */
export function findByName<T extends { readonly name: string }>(items: readonly T[], name: string): T[] {
  const folded = name.toUpperCase();
  const alike = items.filter((item) => item.name.toUpperCase() === folded);
  const exact = alike.filter((item) => item.name === name);
  return exact.length > 0 ? exact : alike;
}

/** Where letter case counts, refuses a name that was found only by ignoring it. */
export function checkLetterCase(
  { dialect }: Context,
  { text, span }: Name,
  actual: string,
  code: string,
): void {
  if (!dialect.isCaseSensitive || text === actual) return;
  refuse(
    code,
    `Letter case counts in ${dialect.title}, so ${quote(text)} is not found. Write ${quote(actual)}.`,
    span,
  );
}
