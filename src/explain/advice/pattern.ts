import { canBeEmpty } from '../../engine/compile/program.ts';
import { withoutBrackets } from '../../engine/syntax/steps.ts';
import type { Pattern, Repeat } from '../../engine/syntax/tree.ts';
import { nodesIn } from '../../engine/syntax/walk.ts';
import { formatCount, plural, quote, quoteAll } from '../../engine/wording.ts';
import { flexibleRepeats, waysOf } from '../choices.ts';
import type { ClauseView } from '../clause-view.ts';
import { flipGreed, sourceAt } from '../edits.ts';
import type { Survey } from '../steps/survey.ts';
import { fix, type Advice } from './advice.ts';
import { negationFix } from './negation.ts';

/** Quantifiers and alternatives that seldom mean what their author wanted. */
export function* patternAdvice(view: ClauseView, survey: Survey): Generator<Advice> {
  // On a stream, loops mean something else, and have advice of their own.
  if (!view.run.stream) yield* onLoops(view);
  yield* onEmptyMatches(view);
  yield* onBacktracking(view, survey);
  yield* onAlternation(view);
}

function* onLoops(view: ClauseView): Generator<Advice> {
  const {
    run: { clause },
    sql,
  } = view;
  for (const repeat of flexibleRepeats(clause.syntax.pattern)) {
    const { span, isReluctant, max } = repeat;
    const text = quote(sourceAt(sql, span));
    const { again, leaving } = waysOf(clause, repeat);
    const [variable] = again;
    const isOneVariable = withoutBrackets(repeat.body).kind === 'variable' && typeof variable === 'number';
    if (!isReluctant && isOneVariable && !clause.variables[variable].condition && max > 100) {
      const effect = `it runs to the end of the ${clause.within ? 'time limit' : 'partition'}, and gives rows back only as far as it must`;
      const message = `${quote(clause.variables[variable].name)} has no condition, so it fits any row, and ${text} is greedy: ${effect}.`;
      const fixes = leaving.includes('end')
        ? []
        : [
            fix('Make it reluctant', flipGreed(repeat)),
            ...(leaving.length === 1 ? negationFix(view, variable, leaving[0] as number) : []),
          ];
      yield {
        code: 'SWALLOWS_ALL',
        isWarning: true,
        span,
        title: `${text} swallows every row`,
        message,
        fixes,
      };
    }
    if (isReluctant && isAtOptionalEnd(clause.syntax.pattern, repeat)) {
      const message = `It is reluctant, and the pattern can end right after it, so nothing ever forces it to take more than its least. Measures on what follows it can be NULL even where such rows exist.`;
      yield {
        code: 'CONTENT_WITH_NOTHING',
        isWarning: false,
        span,
        title: `${text} never takes an extra row`,
        message,
        fixes: [fix('Make it greedy', flipGreed(repeat))],
      };
    }
  }
}

/** Whether the loop is in the pattern's own sequence, with nothing after it that needs a row or an anchor. */
function isAtOptionalEnd(pattern: Pattern, repeat: Repeat): boolean {
  const whole = withoutBrackets(pattern);
  const items = (whole.kind === 'sequence' ? whole.items : [whole]).map(withoutBrackets);
  const rest = items.slice(items.indexOf(repeat) + 1);
  return items.includes(repeat) && rest.every(canBeEmpty) && nodesIn(rest, 'start', 'end').length === 0;
}

function* onEmptyMatches({ run: { clause, matches }, sql }: ClauseView): Generator<Advice> {
  const { pattern } = clause.syntax;
  if (!canBeEmpty(pattern)) return;
  let empty = 0;
  for (let match = 0; match < matches.count; match++)
    if (matches.start(match) === matches.end(match)) empty++;
  if (empty === 0) return;
  const effect =
    clause.rowsPerMatch === 'omitEmpty'
      ? 'Each uses up a match number'
      : 'Each is output as a row in which counts are 0 and the columns inside measures are NULL';
  const fixes = flexibleRepeats(pattern)
    .filter(({ quantifierSpan }) => sql[quantifierSpan.from] === '*')
    .slice(0, 3)
    .map(({ span, quantifierSpan: { from } }) =>
      fix(`Use + in ${sourceAt(sql, span)}`, { span: { from, to: from + 1 }, text: '+' }),
    );
  const message = `The pattern is content with no rows at all, so it matches wherever nothing better starts. ${effect}.`;
  yield {
    code: 'EMPTY_MATCHES',
    isWarning: true,
    span: pattern.span,
    title: plural(empty, 'empty match', 'empty matches'),
    message,
    fixes,
  };
}

const HEAVY_TESTS_PER_ROW = 50;
const FEWEST_HEAVY_TESTS = 2_000;

function* onBacktracking(
  { run: { clause, rows, stream } }: ClauseView,
  { tallies, isComplete }: Survey,
): Generator<Advice> {
  const tries = tallies.map((tally) => tally.true + tally.false + tally.null);
  const total = tries.reduce((sum, count) => sum + count, 0);
  if (total < FEWEST_HEAVY_TESTS || total < HEAVY_TESTS_PER_ROW * rows.rowCount) return;
  const busiest = clause.variables
    .filter((_, variable) => tries[variable] > total / 5)
    .map(({ name }) => name);
  const amount = `${isComplete ? 'about' : 'more than'} ${formatCount(Math.round(total / rows.rowCount))} times`;
  const message = `Each row is tested ${amount}${busiest.length > 0 ? `, mostly as ${quoteAll(busiest)}` : ''}, and that grows with the table. Make the conditions exclude each other, give the quantifiers an upper bound, or limit the time that a match may span.`;
  yield {
    code: 'HEAVY_BACKTRACKING',
    isWarning: false,
    span: clause.syntax.pattern.span,
    title: stream ? 'Many attempts are open at once' : 'Heavy backtracking',
    message,
    fixes: [],
  };
}

function* onAlternation({ run: { clause }, sql }: ClauseView): Generator<Advice> {
  const loose = nodesIn(clause.syntax.pattern, 'alternation').find(({ items }) =>
    items.some(({ kind }) => kind === 'sequence'),
  );
  if (!loose) return;
  const edits = loose.items
    .filter(({ kind }) => kind === 'sequence')
    .map(({ span }) => ({ span, text: `(${sql.slice(span.from, span.to)})` }));
  const message =
    'Here, as in the standard, `A B | C` means `(A B) | C`. Snowflake’s manual reads it as `A (B | C)`. Brackets make it the same everywhere.';
  yield {
    code: 'BARE_ALTERNATION',
    isWarning: false,
    span: loose.span,
    title: 'A sequence and `|` without brackets',
    message,
    fixes: [fix('Add brackets', ...edits)],
  };
}
