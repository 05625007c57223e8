import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Mark } from '../../explain/marks.ts';
import { IconButton } from '../common/controls.tsx';
import { Sentence } from '../common/Sentence.tsx';
import { useAnswer } from '../state/engine.ts';
import { select } from '../state/focus.ts';
import type { Stage } from '../state/outcome.ts';
import { useWorkspace } from '../state/workspace.ts';
import { CheckView } from './CheckView.tsx';
import { Explanation } from './Explanation.tsx';
import { Tallies } from './Tallies.tsx';

/** Why the selected row is what it is or, with no row selected and no match at all, the nearest miss. */
export default function WhyCard({ stage, mark }: { readonly stage: Stage; readonly mark?: Mark }): ReactNode {
  const { run, clause } = stage.address;
  const row = useAnswer(
    'why',
    mark?.kind === 'row' ? { run, clause, partition: mark.partition, row: mark.from } : null,
  );
  const late = useAnswer('whyLate', mark?.kind === 'late' ? { run, clause, arrival: mark.from } : null);
  const miss = useAnswer('nearestMiss', mark ? null : { run, clause });
  const why = !mark
    ? miss.answer
    : mark.kind === 'late'
      ? late.answer
      : row.answer && { ...row.answer, partition: row.asked!.partition };
  if (!why) return null;

  const where = miss.answer?.label ? `, in ${miss.answer.label}` : '';
  const stepThrough = (): void => {
    select(null, 'timeline');
    const isElsewhere = why.partition !== stage.partition.index && why.partition < stage.scene.partitionCount;
    useWorkspace.setState({
      view: 'step',
      step: why.position,
      ...(isElsewhere && { partition: { index: why.partition } }),
    });
  };
  return (
    <Explanation isFitted>
      {mark && <IconButton icon={X} label="Close the explanation" onClick={() => select(null, 'timeline')} />}
      <p>
        {!mark && <b>No match. The nearest miss{where}: </b>}
        <Sentence text={why.sentences.join(' ')} />{' '}
        <button className="link-button" onClick={stepThrough}>
          Step through it
        </button>
      </p>
      {why.check && <CheckView check={why.check} partition={why.partition} />}
      {!mark && <Tallies stage={stage} />}
    </Explanation>
  );
}
