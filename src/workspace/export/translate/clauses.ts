import type { Dialect } from '../../../engine/dialects/dialect.ts';
import { hasAlias } from '../../../engine/dialects/review.ts';
import { NAVIGATIONS } from '../../../engine/syntax/keywords.ts';
import type { Expression, MatchClause, Name } from '../../../engine/syntax/tree.ts';
import { namesIn, nodesIn, rewrite } from '../../../engine/syntax/walk.ts';
import { MILLISECOND } from '../../../engine/values/calendar.ts';
import { INTERVAL, MONTHS } from '../../../engine/values/types.ts';
import { setSubclause } from '../../../explain/edits.ts';
import { sql } from '../draft.ts';
import { intervalLiteral } from '../targets/spelling.ts';
import type { Translation } from './translation.ts';

export function translateClause(clause: MatchClause, translation: Translation): void {
  spellOutSkip(clause, translation);
  translateWithin(clause, translation);
  for (const measure of clause.measures.filter((one) => !hasAlias(translation.text, one))) {
    translation.rewriter.insert(measure.expression.span.to, ' AS');
    translation.explain(measure.name!.span, 'needs `AS` before the name of a measure.', 'refused');
  }
  for (const part of nodesIn(clause.pattern, 'repeat', 'permute')) {
    if (part.kind === 'repeat' && translation.isFor('flink')) {
      const [, second] = translation.tokens(part.quantifierSpan.from, part.quantifierSpan.to);
      if (second?.key === ',') translation.change(second, '0,', 'needs the lower bound in `{0,n}`.');
    } else if (part.kind === 'permute' && part.items.length === 1) {
      translation.change(
        part.span,
        sql`(${part.items[0]})`,
        'does not take PERMUTE of one part for that part.',
        'differs',
      );
    }
  }
}

const SKIPS = { pastLastRow: 'PAST LAST ROW', nextRow: 'TO NEXT ROW' };

/** Follows an engine's name, if its default skip is not the query's. */
export function otherSkip(source: Dialect, target: Dialect): string | undefined {
  const [own, theirs] = [source, target].map(({ defaultSkip }) => SKIPS[defaultSkip]);
  return own === theirs ? undefined : `skips ${theirs} unless told, and this query skips ${own}.`;
}

function spellOutSkip(clause: MatchClause, translation: Translation): void {
  if (clause.skip) return;
  const own = SKIPS[translation.source.defaultSkip];
  const { span, text } = setSubclause(clause, translation.text, 'skip', `AFTER MATCH SKIP ${own}`);
  translation.rewriter.insert(span.from, text);
  const reason = otherSkip(translation.source, translation.target.dialect);
  if (reason) translation.explain(clause.keywordSpan, reason, 'mayDiffer');
}

function translateWithin(clause: MatchClause, translation: Translation): void {
  const { source, target, rewriter } = translation;
  const within = translation.meanings.planOf(clause)?.clause.within;
  if (!within || translation.isNative) return;
  const length = Number(within.length);
  const span = clause.spans.within!;
  if (translation.isFor('flink')) {
    if (within.isInMonths) return;
    const longer = intervalLiteral(length - (length % MILLISECOND) + MILLISECOND, INTERVAL, target);
    const reason = 'ends an attempt that is exactly as old as WITHIN, so it needs a millisecond more.';
    translation.change(clause.within!.span, longer, reason, 'mayDiffer');
    return;
  }
  const { pattern } = clause.spans;
  rewriter.replace({ from: pattern!.to, to: span.to }, '');
  translation.explain(span, 'has no WITHIN, so the limit must be a condition on every variable.', 'refused');
  // Flink takes a length of zero for no limit.
  if (source.isStreaming && length <= 0) return;
  const time = clause.orderBy[0].expression;
  const interval = intervalLiteral(length, within.isInMonths ? MONTHS : INTERVAL, target);
  const start =
    translation.typeOf(time).kind === 'date'
      ? translation.cast(sql`FIRST(${time})`, { kind: 'timestamp' })
      : sql`FIRST(${time})`;
  const operator = source.isStreaming ? '<' : '<=';
  // A time of day would wrap round at midnight if the limit were added to it.
  const limit =
    translation.typeOf(time).kind === 'time'
      ? sql`${time} - ${start} ${operator} ${interval}`
      : sql`${time} ${operator} ${start} + ${interval}`;

  for (const { condition } of clause.definitions) {
    rewriter.replace(
      condition.span,
      condition.kind === 'or' ? sql`(${condition}) AND ${limit}` : sql`${condition} AND ${limit}`,
    );
  }
  const last = clause.definitions.at(-1)!;
  const indent = /[^\S\n]*$/.exec(translation.text.slice(0, last.name.span.from))![0];
  const defined = new Set(clause.definitions.map(({ name }) => source.variableName(name)));
  const isNew = (name: Name): boolean => defined.size < defined.add(source.variableName(name)).size;
  for (const name of namesIn(clause.pattern).filter(isNew)) {
    rewriter.insert(
      last.condition.span.to,
      sql`,${indent.length > 1 ? `\n${indent}` : ' '}${name} AS ${limit}`,
    );
  }
}

/** Flink orders a stream by a timestamp, so a date or a time of day is declared as one, and turned back where it is read. */
export function keepTypeOfEventTime(
  { orderBy, measures, definitions }: MatchClause,
  translation: Translation,
): void {
  const key = orderBy.at(0)?.expression;
  const type = key && translation.typeOf(key);
  if (key?.kind !== 'column' || (type?.kind !== 'date' && type?.kind !== 'time')) return;
  translation.explain(
    key.span,
    'orders a stream by a TIMESTAMP, so this column must be declared as one.',
    'runs',
  );
  const isTime = (node: Expression): boolean =>
    node.kind === 'call'
      ? NAVIGATIONS.includes(node.name) && isTime(node.args[0])
      : node.kind === 'column' && node.name.text.toUpperCase() === key.name.text.toUpperCase();
  const visit = (node: Expression): Expression | undefined => {
    if (isTime(node)) translation.rewriter.replace(node.span, translation.cast(node, type));
    return isTime(node) || (node.kind === 'call' && node.name === 'MATCH_ROWTIME') ? node : undefined;
  };
  for (const { expression } of measures) rewrite(expression, visit);
  for (const { condition } of definitions) rewrite(condition, visit);
}
