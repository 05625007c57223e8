import { create } from 'zustand';
import type { Comparison } from '../../explain/compare/comparison.ts';
import type { PairSummary } from '../../worker/questions/compare.ts';
import { useAnswer } from '../state/engine.ts';
import { useOutcome, type Stage } from '../state/outcome.ts';
import { tablesToRun } from '../state/runner.ts';
import { useWorkspace } from '../state/workspace.ts';

interface ShownPair {
  readonly pair?: PairSummary;
  /** Whether the user's query gave no run, so that the stage is that of an earlier one. */
  readonly isLeftRefused?: boolean;
}

/** The pair that the Compare view shows, for the two results in the panes below it. */
export const usePair = create<ShownPair>(() => ({}));

/** Keeps the right side in step with the user's query, whether or not that runs. */
export function useComparison(
  stage: Stage | undefined,
  comparison: Comparison,
): ShownPair & { readonly isCurrent: boolean } {
  const { query: sql, dialect, delay, tables, clause } = useWorkspace();
  const activity = useOutcome((outcome) => outcome.activity);
  const hasRun = useOutcome((outcome) => outcome.isCurrent);
  const problem = useOutcome((outcome) => outcome.problem);
  const loaded = useOutcome((outcome) => outcome.tables);
  const refusal =
    activity === 'idle' && !hasRun && problem
      ? { sql, dialect, delay, tables: tablesToRun(tables, loaded), message: problem.message }
      : undefined;
  const own = stage && hasRun ? { left: stage.address.run, clause: stage.address.clause, comparison } : null;
  const {
    answer: pair,
    asked,
    isCurrent,
  } = useAnswer('compare', refusal ? { left: refusal, clause, comparison } : own);
  return { pair, isCurrent, isLeftRefused: typeof asked?.left === 'object' };
}
