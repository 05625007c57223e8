import { partsOf, type CallExpr, type Expr } from '../../engine/compile/plan.ts';
import { plural, quote } from '../../engine/wording.ts';
import { firstTests } from '../choices.ts';
import type { ClauseView } from '../clause-view.ts';
import { sourceAt } from '../edits.ts';
import type { Survey } from '../steps/survey.ts';
import { fix, type Advice } from './advice.ts';

type Cause = Pick<Advice, 'message' | 'fixes'>;

/** Conditions that the data never met, or could never fail. */
export function* conditionAdvice(
  view: ClauseView,
  { tallies, isComplete, nullOnFirstRow }: Survey,
): Generator<Advice> {
  if (!isComplete) return;
  const { clause } = view.run;
  const openers = firstTests(clause, clause.program.entry);
  for (const [variable, { name, condition }] of clause.variables.entries()) {
    const tally = tallies[variable];
    const tries = tally.true + tally.false + tally.null;
    if (!condition || tries === 0) continue;
    const about = { isWarning: true, span: condition.span };
    const tried = `It was tried ${plural(tries, 'time')}`;
    const ownRow = readsOwnRow(view, condition, variable);
    if (tally.null === tries) {
      const message = `${tried}, and was NULL each time, which counts as no. It reads a NULL, or a row that is not there yet: a variable that comes later, or an offset past the start.`;
      yield {
        ...about,
        code: 'ALWAYS_NULL',
        title: `The condition of ${quote(name)} is always NULL`,
        message,
        fixes: [],
      };
    } else if (tally.true === 0) {
      const { message, fixes } = ownRow ??
        otherCase(view, condition) ?? {
          message: 'No row that it was tried on meets it. Check its threshold, and the step before it.',
          fixes: [],
        };
      yield {
        ...about,
        code: 'NEVER_TRUE',
        title: `The condition of ${quote(name)} is never true`,
        message: `${tried}. ${message}`,
        fixes,
      };
    } else if (tally.false === 0 && ownRow) {
      yield {
        ...about,
        code: 'ALWAYS_TRUE',
        title: `The condition of ${quote(name)} is never false`,
        ...ownRow,
      };
    } else if (nullOnFirstRow > 0 && tally.null > 0 && openers.includes(variable)) {
      const previous = partsOf(condition).find((part) => part.kind === 'navigation' && part.shift < 0);
      if (!previous) continue;
      const message = `${quote(sourceAt(view.sql, previous.span))} is NULL on the first row of a partition, and after a NULL, so no match can begin there as ${quote(name)}. To take such a row in, start the pattern with a variable that has no condition.`;
      yield {
        code: 'FIRST_ROW_NULL',
        isWarning: false,
        span: previous.span,
        title: `The first row can never be ${quote(name)}`,
        message,
        fixes: [],
      };
    }
  }
}

function comparisonsIn(condition: Expr): CallExpr[] {
  return partsOf(condition).filter(
    (part): part is CallExpr =>
      part.kind === 'call' && ['=', '<>', '<', '<=', '>', '>=', 'IN'].includes(part.name),
  );
}

/** `x > LAST(x)` and `x <= MAX(x)`: the row under test is on both sides. */
function readsOwnRow({ sql, run }: ClauseView, condition: Expr, variable: number): Cause | undefined {
  const holdsTestedRow = (part: Expr): boolean => {
    if (part.kind === 'aggregate')
      return ['MIN', 'MAX'].includes(part.name) && part.over!.set.includes[variable];
    return (
      part.kind === 'navigation' &&
      part.from === 'current' &&
      part.shift === 0 &&
      /^(running\s+)?last\b/i.test(sourceAt(sql, part.span))
    );
  };
  const part = comparisonsIn(condition)
    .flatMap((comparison) => partsOf(comparison))
    .find(holdsTestedRow);
  if (!part) return undefined;
  const text = sourceAt(sql, part.span);
  const message = `While a row is tested it already counts as ${quote(run.clause.variables[variable].name)}, so ${quote(text)} includes that very row.`;
  if (part.kind !== 'navigation')
    return {
      message: `${message} Test the next row against it instead, with NEXT, or compare with another variable.`,
      fixes: [],
    };
  const argument = sourceAt(sql, part.argument.span);
  const earlier = run.stream ? `LAST(${argument}, 1)` : `PREV(${argument})`;
  return { message, fixes: [fix(`Use ${earlier}`, { span: part.span, text: earlier })] };
}

const MOST_SPELLINGS = 100_000;

/** `kind = 'fail'` where the data says `FAIL`. */
function otherCase({ run }: ClauseView, condition: Expr): Cause | undefined {
  for (const { args } of comparisonsIn(condition)) {
    const read = args.flatMap((arg) =>
      arg.kind === 'navigation' && arg.argument.kind === 'column' ? [arg.argument.index] : [],
    );
    const column = read.length > 0 ? run.rows.column(read[0]) : undefined;
    if (column?.kind !== 'coded' || column.dictionary.length > MOST_SPELLINGS) continue;
    for (const arg of args) {
      if (arg.kind !== 'constant' || typeof arg.value !== 'string' || column.dictionary.includes(arg.value))
        continue;
      const wanted = arg.value.trim().toLowerCase();
      const spelling = column.dictionary.find(
        (value) => typeof value === 'string' && value.trim().toLowerCase() === wanted,
      );
      if (typeof spelling !== 'string') continue;
      const literal = `'${spelling.replaceAll("'", "''")}'`;
      return {
        message: `Text is compared exactly, letter case included, and the data has ${quote(literal)}.`,
        fixes: [fix(`Use ${literal}`, { span: arg.span, text: literal })],
      };
    }
  }
  return undefined;
}
