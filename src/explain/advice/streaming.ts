import { partsOf } from '../../engine/compile/plan.ts';
import { partitionLabel } from '../../engine/match/search.ts';
import type { MatchClause, Name, Repeat } from '../../engine/syntax/tree.ts';
import { SECOND } from '../../engine/values/calendar.ts';
import { isWhole } from '../../engine/values/types.ts';
import { quote } from '../../engine/wording.ts';
import { flexibleRepeats } from '../choices.ts';
import type { ClauseView } from '../clause-view.ts';
import { flipGreed, setSubclause, setWithin, sourceAt } from '../edits.ts';
import { Inspector } from '../steps/inspector.ts';
import type { Survey } from '../steps/survey.ts';
import { keptRowOf, keptRowSentence, type KeptRow } from '../stream/kept-rows.ts';
import { fix, type Advice, type Fix } from './advice.ts';
import { negationFix } from './negation.ts';

const MOST_EXAMINED = 50;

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
export function withinFix({ run, sql }: ClauseView): Fix {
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

export function repeatOf(clause: MatchClause, name: Name): Repeat {
  return flexibleRepeats(clause.pattern).find(
    ({ span }) => span.from <= name.span.from && name.span.to <= span.to,
  )!;
}

/** What a pattern costs, or misses, on a stream that never ends. */
export function* streamingAdvice(view: ClauseView, kept: ReturnType<typeof findKeptRow>): Generator<Advice> {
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
  yield* greedyLoops(view, kept);
  yield* optionalVariables(view);
  yield* wholeDivisions(view);
}

/** A row that a greedy variable kept from the next one, in an attempt that then came to nothing. */
export function findKeptRow(
  view: ClauseView,
  { greedyLosers }: Survey,
): (KeptRow & { sentence: string }) | undefined {
  const stillOpen = [...(view.run.stream?.remainders.values() ?? [])]
    .slice(0, MOST_EXAMINED)
    .flatMap(({ open }) => open.slice(0, 1));
  for (const attempt of [...stillOpen, ...greedyLosers]) {
    if (view.coverage.countStartingIn({ from: attempt.start, to: attempt.start + 1 }) > 0) continue;
    const inspector = new Inspector(view, view.run.partition(view.partitionOf(attempt.start)));
    const kept = keptRowOf(inspector, attempt);
    const where = view.run.partitionCount > 1 ? `Look at ${partitionLabel(view.run, attempt.start)}. ` : '';
    if (kept) return { ...kept, sentence: where + keptRowSentence(inspector, kept) };
  }
  return undefined;
}

function* greedyLoops(view: ClauseView, kept: ReturnType<typeof findKeptRow>): Generator<Advice> {
  const { syntax, variables, stream } = view.run.clause;
  for (const [variable, { name, isHungry, span }] of stream!.steps.entries()) {
    const fitsAll = !variables[variable].condition;
    if (!isHungry || (!fitsAll && kept?.variable !== variable)) continue;
    const fixes = [
      ...negationFix(view, variable, variable + 1),
      fix('Make it reluctant', flipGreed(repeatOf(syntax, name))),
    ];
    if (!syntax.within) fixes.push({ ...withinFix(view), title: 'Add WITHIN, which only frees the state' });
    const [text, next] = [quote(sourceAt(view.sql, span)), quote(variables[variable + 1].name)];
    const message = fitsAll
      ? `${quote(name.text)} has no condition, so it fits any row. Flink’s greedy quantifier keeps each row that fits it and never gives one back, so ${next} can never start.`
      : `${kept!.sentence} That attempt gave no match, where the standard would have gone back to try ${next}.`;
    yield {
      code: 'CANNOT_END',
      isWarning: true,
      span,
      title: fitsAll ? `${text} cannot end` : `${text} keeps rows that ${next} needs`,
      message,
      fixes,
    };
  }
}

function* optionalVariables({ run, sql }: ClauseView): Generator<Advice> {
  for (const { span } of run.clause.stream!.steps.filter(({ min, max }) => min === 0 && max === 1)) {
    const message =
      'Flink tries it both with and without the row, and the shorter match finishes first and wins. The standard prefers to take the row.';
    yield {
      code: 'OPTIONAL_IS_RELUCTANT',
      isWarning: false,
      span,
      title: `${quote(sourceAt(sql, span))} is not greedy`,
      message,
      fixes: [],
    };
  }
}

function* wholeDivisions({ run: { clause }, sql }: ClauseView): Generator<Advice> {
  const expressions = [
    ...clause.variables.flatMap(({ condition }) => condition ?? []),
    ...clause.output.filter((output) => typeof output !== 'number'),
  ];
  for (const part of expressions.flatMap((expr) => partsOf(expr))) {
    if (
      (part.kind !== 'call' && part.kind !== 'aggregate') ||
      !['/', 'AVG'].includes(part.name) ||
      !isWhole(part.type)
    )
      continue;
    const { span } = part.args[0];
    const fixes = [
      fix('Keep the fraction', { span, text: `CAST(${sql.slice(span.from, span.to)} AS DOUBLE)` }),
    ];
    const message =
      'On whole numbers, Flink’s AVG and `/` give a whole number, cut toward zero: the average of 1 and 2 is 1.';
    yield {
      code: 'WHOLE_DIVISION',
      isWarning: false,
      span: part.span,
      title: `${quote(sourceAt(sql, part.span))} drops its fraction`,
      message,
      fixes,
    };
  }
}
