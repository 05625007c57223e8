import { Tabs } from 'radix-ui';
import { memo, Suspense, lazy, useDeferredValue, useMemo, useRef, type ReactNode } from 'react';
import { plural } from '../../engine/wording.ts';
import { VIEWS, type View } from '../../workspace/workspace.ts';
import { NumberField } from '../common/NumberField.tsx';
import { Panel } from '../common/Panel.tsx';
import { stageOf, useIsOutdated, useOutcome, type Picture } from '../state/outcome.ts';
import { watermarkIn } from '../state/runner.ts';
import { useWorkspace } from '../state/workspace.ts';
import { MatchesView } from '../timeline/MatchesView.tsx';
import { matchCountText } from '../timeline/describe.ts';
import { Pickers } from '../timeline/Pickers.tsx';
import { Tooltip } from '../timeline/Tooltip.tsx';
import { RunStatus } from './RunStatus.tsx';

const StepView = lazy(() => import('../step/StepView.tsx'));
const CompareView = lazy(() => import('../compare/CompareView.tsx'));
const StreamView = lazy(() => import('../stream/StreamView.tsx'));

const TITLES: Record<View, string> = {
  matches: 'Matches',
  step: 'Step',
  compare: 'Compare',
  stream: 'Stream',
};

/** Deferred, so that the old view stays until the new one's code has come. */
export function useView(): View {
  return useDeferredValue(useWorkspace(({ view }) => view ?? 'matches'));
}

export function ViewPane(): ReactNode {
  const view = useView();
  const picture = useOutcome((outcome) => outcome.picture);
  const isCurrent = useOutcome((outcome) => outcome.isCurrent);
  const isOutdated = useIsOutdated();
  const hasProblem = useOutcome(({ problem }) => problem !== undefined);
  const isFlink = useWorkspace(({ dialect }) => dialect === 'flink');
  const lacksStream = view === 'stream' && (!isFlink || (hasProblem && !picture?.scene?.stream));
  const stage = useMemo(() => stageOf(picture), [picture]);
  const content = useRef<HTMLDivElement>(null);
  const partition = picture?.scene?.partition;
  const header = (
    <>
      <Tabs.List className="segments" aria-label="View">
        {VIEWS.map((name) => (
          // After a click the arrow keys should step, not change the tab.
          <Tabs.Trigger
            key={name}
            value={name}
            onClick={({ detail }) => detail > 0 && content.current?.focus({ preventScroll: true })}
          >
            {TITLES[name]}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {picture && <Pickers picture={picture} />}
      <span className="aside filler">
        {partition &&
          !isOutdated &&
          `${partition.matchCount === null ? '' : `${matchCountText(partition.matchCount)} in `}${plural(partition.rowCount, 'row')}`}
      </span>
      <DelayField picture={picture} />
    </>
  );
  return (
    <Tabs.Root value={view} onValueChange={(name) => useWorkspace.setState({ view: name as View })} asChild>
      <Panel label="Views" className="view-pane" header={header}>
        <Tabs.Content ref={content} value={view} tabIndex={-1} className="panel-body view">
          {lacksStream ? (
            <StreamOffer isRefused={isFlink} />
          ) : view === 'compare' && (stage || hasProblem) ? (
            // The right side runs even if the user's query does not.
            <div className="panel-body" inert={isOutdated && !hasProblem}>
              <Suspense>
                <CompareView stage={stage} />
              </Suspense>
            </div>
          ) : (
            <div className={`panel-body ${isCurrent ? '' : 'stale'}`} inert={isOutdated}>
              <Suspense>{picture && <Body view={view} picture={picture} />}</Suspense>
            </div>
          )}
          <RunStatus />
        </Tabs.Content>
        <Tooltip />
      </Panel>
    </Tabs.Root>
  );
}

const Body = memo(function Body({
  view,
  picture,
}: {
  readonly view: View;
  readonly picture: Picture;
}): ReactNode {
  const stage = stageOf(picture);
  if (!stage) {
    return (
      <div className="placeholder" data-testid="timeline">
        <p>
          {picture.scene
            ? 'No rows reach MATCH_RECOGNIZE, so there is nothing to match.'
            : 'This query has no MATCH_RECOGNIZE. Add one after the table in FROM to see its matches here.'}
        </p>
      </div>
    );
  }
  if (view === 'step') return <StepView stage={stage} />;
  if (view === 'matches') return <MatchesView stage={stage} />;
  return stage.scene.stream && <StreamView stage={stage} stream={stage.scene.stream} />;
});

function StreamOffer({ isRefused }: { readonly isRefused: boolean }): ReactNode {
  return (
    <div className="placeholder">
      <p>
        {isRefused
          ? 'The stream shows here once Flink takes the query. The editor says what stands in the way.'
          : 'On a stream, rows arrive one by one and some come too late. This view replays that as Flink would run it.'}
      </p>
      <span className="offers">
        {!isRefused && (
          <button className="button primary" onClick={() => useWorkspace.setState({ dialect: 'flink' })}>
            Run as Flink
          </button>
        )}
        <a className="button" href="#example/silent-device">
          See a stream example
        </a>
      </span>
    </div>
  );
}

const DELAY_SOURCES = { ddl: 'from WATERMARK FOR', smallest: 'the least that drops no row' };

function DelayField({ picture }: { readonly picture?: Picture }): ReactNode {
  const chosen = useWorkspace(({ delay }) => delay);
  const delay = picture?.scene?.stream?.delay;
  const isDeclared = watermarkIn(picture?.sql ?? '') !== undefined;
  if (!delay) return null;
  return (
    <span
      className="button-row"
      title={delay.from === 'option' ? undefined : `The watermark delay: ${DELAY_SOURCES[delay.from]}`}
    >
      <NumberField
        label="delay"
        name="Watermark delay"
        unit="s"
        min={0}
        value={chosen ?? delay.seconds}
        onChange={(seconds) => useWorkspace.setState({ delay: seconds })}
      />
      {chosen !== undefined && (
        <button
          className="quiet-button"
          title="Go back to the delay of WATERMARK FOR, or the least that drops no row"
          onClick={() => useWorkspace.setState({ delay: undefined })}
        >
          {isDeclared ? 'use WATERMARK FOR' : 'reset'}
        </button>
      )}
    </span>
  );
}
