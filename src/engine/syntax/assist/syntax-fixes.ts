import { applyEdit, spanning, type Edit, type Span } from '../../span.ts';
import { closest, quote } from '../../wording.ts';
import { parse } from '../parse.ts';
import type { Token } from '../tokens.ts';
import { clauseAt, rankOf, sectionAt, spanOfAll, type Section, type Sketch } from './sketch.ts';

export interface Fix {
  /** Backticks mark code. */
  readonly title: string;
  readonly edits: readonly Edit[];
}

export function replacing(token: Span, text: string, title = `Change to ${quote(text)}`): Fix {
  return { title, edits: [{ span: spanning(token, token), text }] };
}

function adding({ to }: Span, text: string, title: string): Fix {
  return replacing({ from: to, to }, text, title);
}

/** A misspelt keyword often passes for a name, so that the error comes a few tokens later. */
const TOKENS_BACK = 5;

/** Tries small repairs around a syntax error, and keeps the first that gets the parser well past it. */
export function repairSyntax({ sql, tokens }: Sketch, error: Span, keywords: readonly string[]): Fix[] {
  const at = tokens.findIndex(({ to }) => to > error.from);
  if (at < 0) return [];
  const [before, token] = [tokens[at - 1] as Token | undefined, tokens[at]];
  const respellings = tokens
    .slice(Math.max(0, at - TOKENS_BACK), at + 2)
    .toReversed()
    .flatMap((word) => {
      const guess = word.kind === 'word' && !keywords.includes(word.key) && closest(word.text, keywords);
      return guess ? [replacing(word, guess, `Change ${quote(word.text)} to ${quote(guess)}`)] : [];
    });
  const repairs = [
    ...respellings,
    ...(token.key === ','
      ? [replacing(token, /\s/.test(sql[token.to] ?? ' ') ? '' : ' ', 'Remove the comma')]
      : []),
    ...(before && (token.key === 'DEFINE' || token.key === ';') ? [adding(before, ')', 'Add `)`')] : []),
    ...(tokens[at + 1]?.kind === 'end' ? [adding(token, ')', 'Add `)`')] : []),
    ...(before ? [adding(before, ',', 'Add a comma')] : []),
  ];
  const wellPast = tokens[Math.min(at + 4, tokens.length - 1)].to;
  const repair = repairs.find(({ edits: [edit] }) => {
    const [next] = parse(applyEdit(sql, edit)).errors;
    return !next || next.span.from > wellPast + edit.text.length;
  });
  return repair ? [repair] : [];
}

/** Puts the subclauses in order, each with its comments, or removes one that is there twice. */
export function repairOrder(sketch: Sketch, error: Span): Fix[] {
  const clause = clauseAt(sketch, error.from);
  const faulty = sectionAt(clause, error.from);
  if (!clause || !faulty) return [];
  const { sql } = sketch;
  const { sections } = clause;
  if (sections.find(({ name }) => name === faulty.name) !== faulty) {
    const { from, to } = spanOfAll(faulty.tokens);
    const lineStart = from - (/\n[ \t]*$/.exec(sql.slice(0, from))?.[0].length ?? 0);
    const isAlone = /^[ \t]*\n/.test(sql.slice(to));
    return [replacing({ from: isAlone ? lineStart : from, to }, '', 'Remove this one')];
  }
  const slots = sections.map((section) => withComments(sketch, section));
  const sorted = sections.toSorted((a, b) => rankOf(a.name) - rankOf(b.name));
  const edits = sorted.map((section, i) => {
    const moved = slots[sections.indexOf(section)];
    const endsInComment = sketch.comments.some(({ to }) => to === moved.to);
    const needsBreak = endsInComment && !/^[ \t]*\n/.test(sql.slice(slots[i].to));
    return { span: slots[i], text: sql.slice(moved.from, moved.to) + (needsBreak ? '\n' : '') };
  });
  return [{ title: 'Put the parts in order', edits }];
}

/** A comment goes with the section whose last line it ends, or else with the next. */
function withComments({ sql, tokens, comments }: Sketch, section: Section): Span {
  const { from, to } = spanOfAll(section.tokens);
  const previous = tokens[tokens.indexOf(section.tokens[0]) - 1];
  const next = tokens[tokens.indexOf(section.tokens.at(-1)!) + 1];
  const isOnLineOf = (end: number, comment: Span): boolean => !sql.slice(end, comment.from).includes('\n');
  const above = comments.find(
    (comment) => comment.from >= previous.to && comment.to <= from && !isOnLineOf(previous.to, comment),
  );
  const beside = comments.findLast(
    (comment) => comment.from >= to && comment.to <= next.from && isOnLineOf(to, comment),
  );
  return { from: above?.from ?? from, to: beside?.to ?? to };
}
