import type { ReactNode } from 'react';
import { formatCount } from '../../engine/wording.ts';
import { Chip } from '../common/Chip.tsx';
import { useAnswer } from '../state/engine.ts';
import type { Stage } from '../state/outcome.ts';
import './step.css';

/** How often each variable was tried, over all partitions, and with what outcome. */
export function Tallies({ stage: { address, scene } }: { readonly stage: Stage }): ReactNode {
  const { answer, isCurrent } = useAnswer('tallies', { run: address.run, clause: address.clause });
  if (!answer || (!isCurrent && answer.tallies.length !== scene.variables.length)) return null;
  return (
    <ul className="tallies" aria-label="How often each variable was tried">
      {answer.tallies.slice(0, 40).map((tally, index) => {
        const tries = tally.true + tally.false + tally.null;
        const outcomes = `${formatCount(tally.true)} true, ${formatCount(tally.false)} false, ${formatCount(tally.null)} NULL`;
        return (
          <li key={index}>
            <Chip badge={{ name: scene.variables[index], index, isExcluded: false }} />{' '}
            {tries === 0 ? 'never tried' : `tried ${formatCount(tries)}: ${outcomes}`}
          </li>
        );
      })}
      {!answer.isComplete && <li>counted on the first rows only</li>}
    </ul>
  );
}
