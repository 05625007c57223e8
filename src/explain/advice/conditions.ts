import { fingerprint } from '../../engine/compile/grouping.ts';
import { partsOf, type CallExpr, type Expr, type Navigation } from '../../engine/compile/plan.ts';
import { plural, quote } from '../../engine/wording.ts';
import { firstTests } from '../choices.ts';
import type { ClauseView } from '../clause-view.ts';
import { sourceAt } from '../edits.ts';
import type { Survey } from '../steps/survey.ts';
import { fix, type Advice } from './advice.ts';

type Cause = Pick<Advice, 'message' | 'fixes'>;

/** Conditions that the data never met, or could never fail. `starved` is a variable that is known to have been kept from its rows. */
export function* conditionAdvice(
  view: ClauseView,
  { tallies, isComplete, nullOnFirstRow }: Survey,
  starved?: number,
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
    const ownRow = readsOwnRow(view, condition, variable, tally.true > 0);
    if (tally.null === tries) {
      const message = `${tried}, and was NULL each time, which counts as no. It reads a NULL, or a row that is not there yet: a variable that comes later, or an offset past the start.`;
      yield {
        ...about,
        code: 'ALWAYS_NULL',
        title: `The condition of ${quote(name)} is always NULL`,
        message,
        fixes: [],
      };
    } else if (tally.true === 0 && variable !== starved) {
      const { message, fixes } = ownRow ??
        otherCase(view, condition) ?? {
          message: `None of those rows meets it. Check the condition, and whether the rows that you expect get as far as this variable${view.run.stream?.arrivals.lateCount ? ', since some were dropped as late' : ''}.`,
          fixes: [],
        };
      yield {
        ...about,
        code: 'NEVER_TRUE',
        title: `The condition of ${quote(name)} is never true`,
        message: `${tried}. ${message}`,
        fixes,
      };
    } else if (tally.false === 0 && tally.true > 0 && ownRow) {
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

function isTestedRow(expr: Expr): expr is Navigation {
  return expr.kind === 'navigation' && expr.from === 'current' && expr.shift === 0;
}

/** `x > LAST(x)` and `x <= MAX(y)`: the row under test is on both sides, which pushes the comparison to `outcome`. */
function readsOwnRow(
  { sql, run }: ClauseView,
  condition: Expr,
  variable: number,
  outcome: boolean,
): Cause | undefined {
  const name = quote(run.clause.variables[variable].name);
  const explain = (part: Expr): string =>
    `While a row is tested it already counts as ${name}, so ${quote(sourceAt(sql, part.span))} includes that very row.`;
  for (const { name: operator, args } of comparisonsIn(condition).filter(
    (comparison) => comparison.args.length === 2,
  )) {
    for (const [own, other] of [args, args.toReversed()]) {
      if (!isTestedRow(own)) continue;
      if (
        isTestedRow(other) &&
        /^(running )?last\b/i.test(sourceAt(sql, other.span)) &&
        fingerprint(own.argument) === fingerprint(other.argument)
      ) {
        const column = sourceAt(sql, other.argument.span).replace(/^[^.(]+\./, '');
        const earlier = run.stream ? `LAST(${column}, 1)` : `PREV(${column})`;
        return {
          message: explain(other),
          fixes: [fix(`Use ${earlier}`, { span: other.span, text: earlier })],
        };
      }
      if (other.kind !== 'aggregate' || !other.over!.set.includes[variable] || !/^[<>]/.test(operator))
        continue;
      const asksIfBelow = operator.startsWith('<') === (own === args[0]);
      if (other.name === (asksIfBelow === outcome ? 'MAX' : 'MIN')) {
        return {
          message: `${explain(other)} ${run.stream ? 'Aggregate over an earlier variable instead.' : 'Test the next row against it instead, with NEXT.'}`,
          fixes: [],
        };
      }
    }
  }
  return undefined;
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
