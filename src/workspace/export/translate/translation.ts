import type { Dialect } from '../../../engine/dialects/dialect.ts';
import { tokensAt } from '../../../engine/dialects/review.ts';
import type { Span } from '../../../engine/span.ts';
import { parse } from '../../../engine/syntax/parse.ts';
import type { Token } from '../../../engine/syntax/tokens.ts';
import type { Expression, MatchClause, Query } from '../../../engine/syntax/tree.ts';
import { clausesIn } from '../../../engine/syntax/walk.ts';
import type { SqlType } from '../../../engine/values/types.ts';
import { Rewriter, contains, sql, type Draft, type Piece } from '../draft.ts';
import type { Finding, Verdict } from '../findings.ts';
import type { Separated } from '../separate.ts';
import { TARGET_TITLES, type TargetName } from '../targets/names.ts';
import type { Target } from '../targets/target.ts';
import { Meanings } from './meanings.ts';

/** In a script the query reads the sample. Alone, it reads the user's own tables. */
export type Use = 'script' | 'alone';

/** One query being put into one engine's words: what every rule reads, and where it leaves its work. */
export class Translation {
  readonly source: Dialect;
  readonly target: Target;
  readonly use: Use;
  readonly title: string;
  readonly query: Query;
  readonly meanings: Meanings;
  readonly rewriter: Rewriter;
  /** What the target would make of the query as it was written, which the changes have put right. */
  readonly changes: Finding[] = [];
  /** What no change puts right. */
  readonly findings: Finding[] = [];
  private readonly draft: Draft;
  private readonly clauses: readonly MatchClause[];

  constructor({ query, tables }: Separated, source: Dialect, target: Target, use: Use) {
    this.draft = query;
    this.source = source;
    this.target = target;
    this.use = use;
    this.title = TARGET_TITLES[target.name];
    this.query = parse(query.text).statements[0] as Query;
    this.clauses = clausesIn(this.query);
    this.meanings = new Meanings(query.text, this.query, source, tables);
    this.rewriter = new Rewriter(query);
  }

  /** Whether the query ran on a model of the target's own types and functions, so that they need no change. */
  get isNative(): boolean {
    return this.source.isStreaming && this.target.dialect === this.source;
  }

  get text(): string {
    return this.draft.text;
  }

  isFor(...names: TargetName[]): boolean {
    return names.includes(this.target.name);
  }

  textAt({ from, to }: Span): string {
    return this.text.slice(from, to);
  }

  tokens(from: number, to: number): Token[] {
    return tokensAt(this.text, { from, to });
  }

  typeOf(node: Expression): SqlType {
    return this.meanings.typeOf(node);
  }

  clauseAround(span: Span): MatchClause | undefined {
    return this.clauses.find((clause) => contains(clause.span, span));
  }

  cast(piece: Piece, type: SqlType): Piece {
    return sql`CAST(${piece} AS ${this.target.typeName(type)})`;
  }

  /** `reason` follows the target's name, and `verdict` is what would happen there without the change. */
  change(span: Span, piece: Piece, reason: string, verdict: Verdict = 'refused'): void {
    this.rewriter.replace(span, piece);
    this.explain(span, reason, verdict);
  }

  explain(span: Span, reason: string, verdict: Verdict): void {
    this.changes.push({ verdict, message: `${this.title} ${reason}`, span: this.draft.origin(span) });
  }

  find(verdict: Verdict, message: string, span: Span): void {
    this.findings.push({ verdict, message, span: this.draft.origin(span) });
  }
}
