import type { Remark } from '../errors.ts';
import type { Span } from '../span.ts';
import { tokenize, type Token } from '../syntax/tokens.ts';
import type { Call, Measure, Pattern } from '../syntax/tree.ts';
import { nodesIn } from '../syntax/walk.ts';
import type { FunctionRegistry } from '../values/functions/registry.ts';

// What the dialects' checks have in common. A check yields a remark for each place that it finds.

export type Remarks = Generator<Remark, void, void>;

export function remark(code: string, message: string, span: Span): Remark {
  return { code, message, span };
}

export function unsupported(message: string, span: Span): Remark {
  return remark('NOT_IN_DIALECT', message, span);
}

export function inTextOrder(remarks: Iterable<Remark>): Remark[] {
  return [...remarks].sort((a, b) => a.span.from - b.span.from);
}

/** The tokens of a part of the script, for what the tree does not record. */
export function tokensAt(sql: string, { from, to }: Span): Token[] {
  return tokenize(sql.slice(from, to))
    .filter(({ kind }) => kind !== 'comment' && kind !== 'end')
    .map((token) => ({ ...token, from: from + token.from, to: from + token.to }));
}

export function hasAlias(sql: string, { expression, name }: Measure): boolean {
  return name !== undefined && tokensAt(sql, { from: expression.span.to, to: name.span.from }).length > 0;
}

export function isAggregate({ name }: Call, functions: FunctionRegistry): boolean {
  const entry = functions.get(name);
  return entry !== undefined && 'fold' in entry;
}

/** Every `^` but one that opens the pattern, and every `$` but one that closes it. */
export function innerAnchors(pattern: Pattern): Pattern[] {
  return nodesIn(pattern, 'start', 'end').filter(({ kind, span }) =>
    kind === 'start' ? span.from !== pattern.span.from : span.to !== pattern.span.to,
  );
}
