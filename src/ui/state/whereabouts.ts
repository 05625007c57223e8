import type { Whereabouts } from '../../worker/questions/grids.ts';
import { useAnswer } from './engine.ts';
import { useSelectedElsewhere, type Pane } from './focus.ts';
import { useOutcome } from './outcome.ts';

/** Where the tables hold what was selected in another pane. */
export function useWhereabouts(pane: Pane): Whereabouts | undefined {
  const mark = useSelectedElsewhere(pane);
  const picture = useOutcome((outcome) => outcome.picture);
  const question =
    mark && picture?.scene ? { run: picture.run.id, clause: picture.scene.clause, mark } : null;
  const { answer, isCurrent } = useAnswer('whereabouts', question);
  return isCurrent ? answer : undefined;
}
