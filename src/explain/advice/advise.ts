import type { Work } from '../../engine/work.ts';
import type { RunView } from '../run-view.ts';
import { surveyOf } from '../steps/survey.ts';
import type { Advice } from './advice.ts';
import { conditionAdvice } from './conditions.ts';
import { orderingAdvice } from './ordering.ts';
import { patternAdvice } from './pattern.ts';
import { streamingAdvice, warningAdvice } from './streaming.ts';

/** All that there is to say about a run, warnings first. */
export function* adviceOf(run: RunView): Work<Advice[]> {
  const advice = run.script.warnings.map((warning) => warningAdvice(warning, run.clauses));
  for (const view of run.clauses) {
    const survey = yield* surveyOf(view);
    advice.push(
      ...conditionAdvice(view, survey),
      ...patternAdvice(view, survey),
      ...(yield* orderingAdvice(view)),
      ...streamingAdvice(view),
    );
  }
  return advice.sort((a, b) => Number(b.isWarning) - Number(a.isWarning));
}
