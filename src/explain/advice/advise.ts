import { GivenTables } from '../../engine/compile/given-tables.ts';
import { compileScript } from '../../engine/compile/script.ts';
import { QueryError } from '../../engine/errors.ts';
import { applyEdits } from '../../engine/span.ts';
import type { Work } from '../../engine/work.ts';
import type { RunView } from '../run-view.ts';
import { surveyOf } from '../steps/survey.ts';
import type { Advice, Fix } from './advice.ts';
import { conditionAdvice } from './conditions.ts';
import { orderingAdvice } from './ordering.ts';
import { patternAdvice } from './pattern.ts';
import { warningAdvice } from './remarks.ts';
import { findKeptRow, streamingAdvice } from './streaming.ts';

/** All that there is to say about a run, warnings first. */
export function* adviceOf(run: RunView): Work<Advice[]> {
  const advice = run.script.warnings.map((warning) => warningAdvice(warning, run.clauses));
  for (const view of run.clauses) {
    const survey = yield* surveyOf(view);
    const kept = findKeptRow(view, survey);
    advice.push(
      ...conditionAdvice(view, survey, kept && kept.variable + 1),
      ...patternAdvice(view, survey),
      ...(yield* orderingAdvice(view)),
      ...streamingAdvice(view, kept),
    );
  }
  const offered = advice.map((item) => ({
    ...item,
    fixes: item.fixes.filter((fix) => isAccepted(run, fix)),
  }));
  return offered.sort((a, b) => Number(b.isWarning) - Number(a.isWarning));
}

/** Longer scripts are mostly data, and take too long to compile once for each fix. */
const LONGEST_CHECKED = 100_000;

/** A fix is offered only if the dialect takes the query that it makes. */
function isAccepted({ sql, options }: RunView, { edits }: Fix): boolean {
  if (sql.length > LONGEST_CHECKED) return true;
  try {
    compileScript(
      applyEdits(sql, edits),
      options.dialect,
      new GivenTables(options.tables, options.lendLoneTable ?? false),
    );
    return true;
  } catch (error) {
    if (error instanceof QueryError) return false;
    throw error;
  }
}
