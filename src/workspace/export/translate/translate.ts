import type { NamedTable } from '../../../engine/compile/given-tables.ts';
import type { Dialect } from '../../../engine/dialects/dialect.ts';
import { tokensAt } from '../../../engine/dialects/review.ts';
import { parse } from '../../../engine/syntax/parse.ts';
import { tokenize, unquote } from '../../../engine/syntax/tokens.ts';
import { clausesIn, nodesIn } from '../../../engine/syntax/walk.ts';
import { Rewriter, draftOf, type Draft } from '../draft.ts';
import type { Finding } from '../findings.ts';
import type { Separated } from '../separate.ts';
import type { Target } from '../targets/target.ts';
import { keepTypeOfEventTime, translateClause } from './clauses.ts';
import { translateExpressions } from './expressions.ts';
import { translateNames } from './names.ts';
import { widenIntegers } from './overflow.ts';
import { translateQueries } from './queries.ts';
import { Translation, type Use } from './translation.ts';
import { reviewForTrino } from './trino-review.ts';

export interface Translated {
  /** Rowex can still read it. `finalText` gives what the target reads. */
  readonly query: Draft;
  readonly tables: readonly NamedTable[];
  readonly changes: readonly Finding[];
  readonly findings: readonly Finding[];
}

/** Of several changes at one place the first is outermost, so the rules go from the largest parts to names. */
export function translate(separated: Separated, source: Dialect, target: Target, use: Use): Translated {
  const translation = new Translation(separated, source, target, use);
  const clauses = clausesIn(translation.query);
  translateQueries(translation);
  for (const clause of clauses) translateClause(clause, translation);
  widenIntegers(translation, separated.tables);
  translateExpressions(translation);
  for (const clause of clauses) {
    if (translation.isFor('flink')) keepTypeOfEventTime(clause, translation);
    if (translation.isFor('trino')) reviewForTrino(clause, translation);
  }
  const tables = translateNames(translation, separated.tables);
  const { rewriter, changes, findings } = translation;
  return { query: rewriter.finish(), tables, changes, findings };
}

/** Puts text and comments in the target's rules. A script drops catalogs from names, since it makes its own tables. */
export function finalText(text: string, target: Target, use: Use): string {
  const rewriter = new Rewriter(draftOf(text));
  for (const token of tokenize(text)) {
    if (token.kind === 'string') rewriter.replace(token, target.quoteText(unquote(token)));
    else if (token.kind === 'name') rewriter.replace(token, target.quoteName(unquote(token)));
    else if (token.kind === 'comment') rewriter.replace(token, plainComment(token.text));
  }
  for (const node of use === 'script' ? nodesIn(parse(text).statements, 'table', 'column') : []) {
    const { span } = (node.kind === 'column' && node.qualifier) || node.name;
    const first = tokensAt(text, { from: node.span.from, to: span.from }).find(({ key }) => key !== '(');
    if (first) rewriter.replace({ from: first.from, to: span.from }, '');
  }
  return rewriter.finish().text.trim();
}

/** Elsewhere a comment can nest, hold a hint, or go on past a backslash at the end of its line. */
function plainComment(comment: string): string {
  if (!comment.startsWith('/*')) return comment.replace(/^(#|\/\/)/, '--').replace(/\\$/, '\\ ');
  return `/*${comment
    .slice(2, -2)
    .replace(/^\+/, ' +')
    .replace(/\/(?=\*|$)/g, '/ ')}*/`;
}
