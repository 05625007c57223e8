import type { Work } from '../../engine/work.ts';
import type { Advice } from '../../explain/advice/advice.ts';
import type { Disagreement } from '../../explain/advice/other-dialects.ts';
import type { Problem } from '../run-service.ts';
import { Topic } from '../services.ts';

/** About what could be better in a query. These come after the result, so their code is loaded on demand. */
export class AdviceQuestions extends Topic {
  async advice({ run }: { readonly run: number }): Promise<Work<Advice[]> | undefined> {
    const { adviceOf } = await import('../../explain/advice/advise.ts');
    const view = this.services.runs.get(run);
    return view && adviceOf(view);
  }

  async adviceOnRefusal({
    sql,
    problem,
  }: {
    readonly sql: string;
    readonly problem: Problem;
  }): Promise<Advice[]> {
    const { refusalAdvice } = await import('../../explain/advice/remarks.ts');
    return refusalAdvice(sql, problem);
  }

  async disagreements({ run }: { readonly run: number }): Promise<Work<Disagreement[]> | undefined> {
    const { disagreements } = await import('../../explain/advice/other-dialects.ts');
    const view = this.services.runs.get(run);
    return view && disagreements(view);
  }
}
