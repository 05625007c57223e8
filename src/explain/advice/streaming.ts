import { applyEdit } from '../../engine/span.ts';
import type { Remark } from '../../engine/errors.ts';
import { parse } from '../../engine/syntax/parse.ts';
import { stepsOf } from '../../engine/syntax/steps.ts';
import type { Definition, MatchClause, Name, Repeat } from '../../engine/syntax/tree.ts';
import { clausesIn, namesIn, nodesIn } from '../../engine/syntax/walk.ts';
import { SECOND } from '../../engine/values/calendar.ts';
import { plural, quote } from '../../engine/wording.ts';
import { flexibleRepeats } from '../choices.ts';
import type { ClauseView } from '../clause-view.ts';
import { flipGreed, insertion, setSubclause, setWithin, sourceAt } from '../edits.ts';
import { fix, type Advice, type Fix } from './advice.ts';

const ROUND_LIMITS = [
  10,
  30,
  60,
  300,
  600,
  1_800,
  3_600,
  21_600,
  86_400,
  7 * 86_400,
  30 * 86_400,
  365 * 86_400,
];

/** A round time limit that keeps every match that there is now. */
function withinFix({ run, sql }: ClauseView): Fix {
  const { matches, stream } = run;
  const timeOf = (row: number): number => stream!.arrivals.at(stream!.arrivalOf(row)).time;
  let longest = 0;
  for (let match = 0; match < Math.min(matches.count, 100_000); match++)
    longest = Math.max(longest, timeOf(matches.end(match) - 1) - timeOf(matches.start(match)));
  const fitting = matches.count > 0 ? longest : timeOf(run.bounds[1] - 1) - timeOf(0);
  const edit = setWithin(
    run.clause.syntax,
    sql,
    ROUND_LIMITS.find((seconds) => seconds * SECOND > fitting) ??
      Math.ceil(fitting / SECOND / 86_400 + 1) * 86_400,
  );
  return fix(`Add ${edit.text.trim()}`, edit);
}

function definitionOf({ definitions }: MatchClause, { text }: Name): Definition | undefined {
  return definitions.find(({ name }) => name.text === text);
}

/** One variable's condition, said of the row that another is tried on. */
function conditionFor(sql: string, { name, condition }: Definition, other: string): string {
  const renames = nodesIn(condition, 'column').flatMap(({ qualifier }) =>
    qualifier?.text === name.text ? [{ span: qualifier.span, text: other }] : [],
  );
  return renames.reduceRight(applyEdit, sql.slice(0, condition.span.to)).slice(condition.span.from);
}

/** Reading earlier rows, a condition means something else once it is moved to another variable. */
function isMovable({ condition }: Definition): boolean {
  return !nodesIn(condition, 'call').some(({ name }) =>
    ['FIRST', 'LAST', 'PREV', 'SUM', 'COUNT', 'AVG', 'MIN', 'MAX'].includes(name),
  );
}

function repeatOf(clause: MatchClause, name: Name): Repeat {
  return flexibleRepeats(clause.pattern).find(
    ({ span }) => span.from <= name.span.from && name.span.to <= span.to,
  )!;
}

/** What a pattern costs, or misses, on a stream that never ends. */
export function* streamingAdvice(view: ClauseView): Generator<Advice> {
  const { run, sql } = view;
  const { syntax } = run.clause;
  if (!run.stream || run.partitionCount === 0) return;
  const note = { isWarning: false, fixes: [] };
  if (syntax.partitionBy.length === 0) {
    const message =
      'All rows go to one task, however many the cluster has. Partition by a key if the pattern is about one thing at a time.';
    yield { ...note, code: 'NO_PARTITION', span: syntax.keywordSpan, title: 'No PARTITION BY', message };
  }
  if (!syntax.skip) {
    const message =
      'Flink then skips TO NEXT ROW, so matches overlap and one incident can raise several alerts. The standard’s default is PAST LAST ROW.';
    const fixes = ['PAST LAST ROW', 'TO NEXT ROW'].map((skip) =>
      fix(`Skip ${skip}`, setSubclause(syntax, sql, 'skip', `AFTER MATCH SKIP ${skip}`)),
    );
    yield {
      ...note,
      code: 'NO_SKIP',
      span: syntax.keywordSpan,
      title: 'No AFTER MATCH SKIP',
      message,
      fixes,
    };
  }
  if (!syntax.within) {
    const message =
      'An open attempt and its rows stay in state until another row of that key ends it, so state grows. The state TTL does not apply to MATCH_RECOGNIZE.';
    yield {
      ...note,
      code: 'NO_WITHIN',
      span: syntax.spans.pattern!,
      title: 'No WITHIN',
      message,
      fixes: [withinFix(view)],
    };
  }
  yield* endlessLoops(view);
}

/** A greedy variable that fits the rows meant for the next one keeps them all. */
function* endlessLoops(view: ClauseView): Generator<Advice> {
  const { run, sql } = view;
  const { syntax } = run.clause;
  const stuckIn = new Set(
    [...run.stream!.remainders.values()].flatMap(({ open }) =>
      open.filter(({ starts, end }) => end - starts.at(-1)! > 1).map(({ starts }) => starts.length - 1),
    ),
  );
  const steps = stepsOf(syntax.pattern);
  for (const [variable, { name, isHungry, span }] of steps.entries()) {
    const own = definitionOf(syntax, name);
    if (!isHungry || (own && (!stuckIn.has(variable) || run.matches.count > 0))) continue;
    const next = definitionOf(syntax, steps[variable + 1].name);
    const written = sourceAt(sql, name.span);
    const fixes = [fix('Make it reluctant', flipGreed(repeatOf(syntax, name)))];
    if (next && isMovable(next)) {
      const negated = `NOT (${conditionFor(sql, next, written)})`;
      const edit = own
        ? {
            span: own.condition.span,
            text: `(${sql.slice(own.condition.span.from, own.condition.span.to)}) AND ${negated}`,
          }
        : insertion(syntax.spans.definitions!.to, `, ${written} AS ${negated}`);
      fixes.unshift(fix(`Negate the condition of ${next.name.text} in ${name.text}`, edit));
    }
    if (!syntax.within) fixes.push(withinFix(view));
    const cause = own
      ? `Every row so far has fitted ${quote(name.text)}, so the attempt is still open at the end of the input`
      : `${quote(name.text)} has no condition, so it fits any row`;
    const message = `${cause}. Flink’s greedy quantifier keeps each row that fits it and never gives one back, so ${quote(steps[variable + 1].name.text)} cannot start, and state grows.`;
    yield {
      code: 'CANNOT_END',
      isWarning: true,
      span,
      title: `${quote(sourceAt(sql, span))} ${own ? 'does not' : 'cannot'} end`,
      message,
      fixes,
    };
  }
}

const TITLES: Record<string, string | undefined> = {
  LATE_ROWS: 'Late rows are dropped',
  NEVER_RELEASED: 'A finished match is never released',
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
    title: TITLES[code] ?? 'Flink reads this in its own way',
    message,
    fixes,
  };
}

/** Ways round the refusals that people meet most on Flink. */
export function refusalAdvice(sql: string, { code, message, span }: Remark): Advice[] {
  const advice = { code, isWarning: true, span, message };
  if (message.includes('update their rows'))
    return [{ ...advice, title: 'The input is not append-only', fixes: [] }];
  const clause = clausesIn(parse(sql).statements).find(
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
  return [{ ...advice, title: 'The last variable is greedy', fixes }];
}
