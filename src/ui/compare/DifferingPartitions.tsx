import type { ReactNode } from 'react';
import { formatCount, plural } from '../../engine/wording.ts';
import type { PartitionSummary } from '../../explain/scene.ts';
import type { PairSummary } from '../../worker/questions/compare.ts';
import { Select } from '../common/controls.tsx';
import type { Stage } from '../state/outcome.ts';
import { useWorkspace } from '../state/workspace.ts';

const MOST_NAMED = 4;

function show({ index, label }: PartitionSummary): void {
  useWorkspace.setState({ partition: { index, label } });
}

/** The partitions in which the sides differ, each a click away, and those that only the right has. */
export function DifferingPartitions({
  pair: { differing, differingCount, added, addedCount },
  stage: { scene, partition },
}: {
  readonly pair: PairSummary;
  readonly stage: Stage;
}): ReactNode {
  const rest = differing.slice(MOST_NAMED);
  const more = { value: -1, label: `${formatCount(differingCount - MOST_NAMED)} more` };
  const addedNames = added
    .slice(0, MOST_NAMED)
    .map(
      ({ label, matchCount }) => `${label || 'all its rows'} (${plural(matchCount!, 'match', 'matches')})`,
    );
  return (
    <>
      {differingCount > 0 && scene.partitionCount > 1 && (
        <p className="differing-partitions">
          <strong>
            {formatCount(differingCount)} of {plural(scene.partitionCount, 'partition')}{' '}
            {differingCount === 1 ? 'differs' : 'differ'}:
          </strong>{' '}
          {differing.slice(0, MOST_NAMED).map((each) => (
            <button key={each.index} aria-current={each.index === partition.index} onClick={() => show(each)}>
              {each.label}
            </button>
          ))}
          {rest.length > 0 && (
            <Select
              label="More partitions that differ"
              options={[more, ...rest.map(({ label }, value) => ({ value, label }))]}
              value={rest.findIndex(({ index }) => index === partition.index)}
              onChange={(place) => place >= 0 && show(rest[place])}
            />
          )}
        </p>
      )}
      {addedCount > 0 && (
        <p className="differing-partitions">
          <strong>Only on the right:</strong> {addedNames.join('; ')}
          {addedCount > MOST_NAMED && `; and ${plural(addedCount - MOST_NAMED, 'more partition')}`}
        </p>
      )}
    </>
  );
}
