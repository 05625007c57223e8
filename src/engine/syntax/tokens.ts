import type { Span } from '../span.ts';

/** A `name` is an identifier in quotes. An `unclosed` token is a quote or a comment that never ends. */
export type TokenKind = 'word' | 'name' | 'string' | 'number' | 'symbol' | 'comment' | 'unclosed' | 'end';

export interface Token extends Span {
  readonly kind: TokenKind;
  /** As written. */
  readonly text: string;
  /** What the parser looks for: a word in upper case, or a symbol. Empty for other kinds. */
  readonly key: string;
}

const SPACE = /[\s\u200b]*/y;
const PATTERNS: [TokenKind, RegExp][] = [
  ['word', /[\p{L}_][\p{L}\p{M}\p{N}_]*(?:[$#]+[\p{L}\p{N}_]+)*#?/uy],
  ['number', /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/iy],
  ['comment', /(?:--|#|\/\/)[^\r\n]*/y],
  ['symbol', /<>|!=|<=|>=|\|\||::|\{-|-\}|[^]/uy],
];
/** A slash on a line of its own, which ends a statement in Oracle's tools. */
const LONE_SLASH =
  /(?<=^[ \t]*)\/(?=\s*(?![^])|[ \t]*[\r\n]\s*(?:;|--|\/\*|(?:select|with|insert|create|drop|alter|begin|commit|set)\b))/imy;
const QUOTES: Record<string, TokenKind | undefined> = { "'": 'string', '"': 'name', '`': 'name' };

/** Never fails: whatever is not SQL becomes a symbol, for the parser to complain about. */
export function tokenize(sql: string): Token[] {
  const tokens: Token[] = [];
  for (let from = skipSpace(sql, 0); from < sql.length;) {
    const [kind, to] = scan(sql, from);
    const text = sql.slice(from, to);
    tokens.push({
      kind,
      text,
      key: kind === 'word' ? text.toUpperCase() : kind === 'symbol' ? symbolKey(sql, text, from) : '',
      from,
      to,
    });
    from = skipSpace(sql, to);
  }
  tokens.push({ kind: 'end', text: '', key: '', from: sql.length, to: sql.length });
  return tokens;
}

function symbolKey(sql: string, text: string, from: number): string {
  LONE_SLASH.lastIndex = from;
  return text === '/' && LONE_SLASH.test(sql) ? ';' : text;
}

/** The text of a string or a name without its quotes. A word stays as it is. */
export function unquote({ kind, text }: Token): string {
  if (kind !== 'string' && kind !== 'name') return text;
  return text.slice(1, -1).replaceAll(text[0] + text[0], text[0]);
}

function skipSpace(sql: string, from: number): number {
  SPACE.lastIndex = from;
  SPACE.test(sql);
  return SPACE.lastIndex;
}

function scan(sql: string, from: number): [TokenKind, number] {
  const quoted = QUOTES[sql[from]];
  if (quoted) {
    let close = sql.indexOf(sql[from], from + 1);
    while (close >= 0 && sql[close + 1] === sql[from]) close = sql.indexOf(sql[from], close + 2);
    return close < 0 ? ['unclosed', sql.length] : [quoted, close + 1];
  }
  if (sql.startsWith('/*', from)) {
    const close = sql.indexOf('*/', from + 2);
    return close < 0 ? ['unclosed', sql.length] : ['comment', close + 2];
  }
  const [kind, pattern] = PATTERNS.find(([, candidate]) => {
    candidate.lastIndex = from;
    return candidate.test(sql);
  })!;
  return [kind, pattern.lastIndex];
}
