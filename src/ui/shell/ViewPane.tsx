import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';
import { plural } from '../../engine/wording.ts';
import { Panel } from '../common/Panel.tsx';
import { useOutcome, type Picture } from '../state/outcome.ts';
import { Pickers, matchCountText } from '../timeline/Pickers.tsx';
import { TimelineView } from '../timeline/TimelineView.tsx';
import { Tooltip } from '../timeline/Tooltip.tsx';
import { RunStatus } from './RunStatus.tsx';

export function ViewPane(): ReactNode {
  const picture = useOutcome((outcome) => outcome.picture);
  const isCurrent = useOutcome((outcome) => outcome.isCurrent);
  const isOutdated = useOutcome(({ activity }) => activity !== 'working') && !isCurrent;
  const partition = picture?.scene?.partition;
  const header = (
    <>
      <Tabs.List className="segments" aria-label="View">
        <Tabs.Trigger value="matches">Matches</Tabs.Trigger>
      </Tabs.List>
      {picture && <Pickers picture={picture} />}
      <span className="spacer" />
      {partition && !isOutdated && (
        <span className="aside summary">
          {partition.matchCount === null
            ? plural(partition.rowCount, 'row')
            : `${matchCountText(partition.matchCount)} in ${plural(partition.rowCount, 'row')}`}
        </span>
      )}
    </>
  );
  return (
    <Tabs.Root value="matches" asChild>
      <Panel label="Views" className="view-pane" header={header}>
        <Tabs.Content value="matches" tabIndex={-1} className="panel-body">
          <div className={`panel-body ${isCurrent ? '' : 'stale'}`} inert={isOutdated}>
            {picture && <Matches picture={picture} />}
          </div>
          <RunStatus />
        </Tabs.Content>
        <Tooltip />
      </Panel>
    </Tabs.Root>
  );
}

function Matches({ picture: { run, scene } }: { readonly picture: Picture }): ReactNode {
  if (scene?.partition) return <TimelineView run={run.id} scene={scene} partition={scene.partition} />;
  return (
    <div className="placeholder" data-testid="timeline">
      <p>
        {scene
          ? 'No rows reach MATCH_RECOGNIZE, so there is nothing to match.'
          : 'This query has no MATCH_RECOGNIZE. Add one after the table in FROM to see its matches here.'}
      </p>
    </div>
  );
}
