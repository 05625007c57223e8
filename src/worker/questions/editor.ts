import type { PatternOutline } from '../../explain/assist/pattern-outline.ts';
import { Topic, type ClauseAddress } from '../services.ts';

/** For the editor and the pattern diagram. */
export class EditorQuestions extends Topic {
  async patternOutline({ run, clause }: ClauseAddress): Promise<PatternOutline | undefined> {
    const { outlineOf } = await import('../../explain/assist/pattern-outline.ts');
    const view = this.services.runs.get(run);
    return view && outlineOf(view.clauses[clause].run.clause, view.sql);
  }
}
