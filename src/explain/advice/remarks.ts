import type { Remark } from '../../engine/errors.ts';
import { parse } from '../../engine/syntax/parse.ts';
import { stepsOf } from '../../engine/syntax/steps.ts';
import { clausesIn, namesIn, nodesIn } from '../../engine/syntax/walk.ts';
import { plural } from '../../engine/wording.ts';
import type { ClauseView } from '../clause-view.ts';
import { flipGreed, insertion } from '../edits.ts';
import { fix, type Advice, type Fix } from './advice.ts';
import { repeatOf, withinFix } from './streaming.ts';

const TITLES: Record<string, string | undefined> = {
  LATE_ROWS: 'Late rows are dropped',
  NEVER_RELEASED: 'A finished match is never released',
  INTERVAL_AS_DAYS: 'This number counts days',
};

/** The engine's own warnings, with the fixes that the page can offer. */
export function warningAdvice({ code, message, span }: Remark, views: readonly ClauseView[]): Advice {
  const view = views.find(
    ({ run }) => run.clause.syntax.span.from <= span.from && span.to <= run.clause.syntax.span.to,
  );
  const fixes: Fix[] = [];
  if (code === 'LATE_ROWS' && view) {
    const delay = view.run.stream!.arrivals.smallestDelay;
    fixes.push({ title: `Use a delay of ${plural(delay, 'second')}`, edits: [], delay });
  }
  if (code === 'NEVER_RELEASED' && view) fixes.push(withinFix(view));
  if (code === 'IGNORED_ANCHOR' || code === 'DOLLAR_IN_NAME')
    fixes.push(fix('Remove it', { span, text: '' }));
  return {
    code,
    isWarning: true,
    span,
    title: TITLES[code] ?? 'This may not mean what it seems to',
    message,
    fixes,
  };
}

/** Ways round the refusals that people meet most on Flink. */
export function refusalAdvice(sql: string, { code, message, span }: Remark): Advice[] {
  const advice = { code, isWarning: true, span, message };
  const { statements } = parse(sql);
  const isUpdating = nodesIn(statements, 'select').some(
    ({ groupBy, isDistinct }) => isDistinct || groupBy.length > 0,
  );
  if (code === 'NO_TIME_ATTRIBUTE' && isUpdating)
    return [{ ...advice, title: 'The input is not append-only', fixes: [] }];
  const clause = clausesIn(statements).find(
    (found) => found.span.from <= span.from && span.to <= found.span.to,
  );
  if (code !== 'GREEDY_AT_END' || !clause) return [];
  const { name } = stepsOf(clause.pattern).at(-1)!;
  const taken = new Set(namesIn(clause).map(({ text }) => text));
  let closer = 'DONE';
  while (taken.has(closer)) closer += '_';
  // The greedy variable keeps every row that fits it, so the closing one needs no condition.
  const fixes = [
    fix(`End on the first row that is not ${name.text}`, insertion(span.to, ` ${closer}`)),
    fix('Make it reluctant', flipGreed(repeatOf(clause, name))),
  ];
  const canEnd = clause.definitions.some((definition) => definition.name.text === name.text);
  return [{ ...advice, title: 'The last variable is greedy', fixes: fixes.slice(canEnd ? 0 : 1) }];
}
