import { Suspense, lazy, useEffect, useRef, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { Comparison } from '../../explain/compare/comparison.ts';
import type { Timeline } from '../../explain/timeline.ts';
import type { PairSummary } from '../../worker/questions/compare.ts';
import { Sentence } from '../common/Sentence.tsx';
import { useAnswer } from '../state/engine.ts';
import type { Stage } from '../state/outcome.ts';
import { useWorkspace } from '../state/workspace.ts';
import { Explanation } from '../step/Explanation.tsx';
import { PathTrack } from '../step/PathTrack.tsx';
import { StepStory } from '../step/StepStory.tsx';
import { TimelineFrame } from '../timeline/TimelineFrame.tsx';
import { ComparisonBar } from './ComparisonBar.tsx';
import { DifferingPartitions } from './DifferingPartitions.tsx';
import { LockstepControls, useLockstep } from './Lockstep.tsx';
import { useComparison, usePair } from './pair.ts';
import { SideActions } from './SideActions.tsx';
import { SideTracks } from './SideTracks.tsx';
import './compare.css';

const SecondEditor = lazy(() => import('../editor/SecondEditor.tsx'));

const GREEDINESS: Comparison = { kind: 'greediness' };
const SIDES = ['Left', 'Right'];

/** The bands would speak for one side alone. */
function withoutBands(timeline: Timeline): Timeline {
  return { ...timeline, bands: [] };
}

/** The right side's own rows, to draw on while the left has none. */
function useRightStage(pair: PairSummary | undefined): Stage | undefined {
  const partition = useWorkspace((workspace) => workspace.partition) ?? {};
  const { answer: scene, asked } = useAnswer('scene', pair?.hasPicture ? { ...pair.right, partition } : null);
  if (!pair?.hasPicture || !asked || !scene?.partition) return undefined;
  const address = { run: asked.run, clause: asked.clause, partition: scene.partition.index };
  return { address, sql: pair.variant.sql, scene, partition: scene.partition };
}

/** `stage` is that of the user's last query that ran, if any did. */
export default function CompareView({ stage }: { readonly stage?: Stage }): ReactNode {
  const comparison = useWorkspace((workspace) => workspace.comparison) ?? GREEDINESS;
  const { pair, isCurrent, isLeftRefused = false } = useComparison(stage, comparison);
  const rightStage = useRightStage(isLeftRefused ? pair : undefined);
  const isLinedUp = stage && pair?.hasTracks && !pair.obstacle;
  const { answer: latestParting, isCurrent: isPartingCurrent } = useAnswer(
    'parting',
    isLinedUp && isCurrent ? { pair: pair.right.run, partition: stage.address.partition } : null,
  );
  const parting = isLinedUp ? latestParting : undefined;
  const course =
    isLinedUp && isPartingCurrent && parting?.steps
      ? { stage, right: pair.right, firstSteps: parting.steps }
      : undefined;
  const { steps, walkers, start, move, stop } = useLockstep(course);
  useEffect(() => usePair.setState({ pair, isLeftRefused }), [pair, isLeftRefused]);

  const stepButton = useRef<HTMLButtonElement>(null);
  const stopStepping = (): void => {
    flushSync(stop);
    stepButton.current?.focus({ preventScroll: true });
  };
  const variant = isCurrent ? pair?.variant : undefined;
  const cursorRow = steps ? steps[0].row : parting?.row;
  const drawn = rightStage ?? stage;
  // With neither side to draw, the last picture stays, as it does in the other views.
  const isLastPicture = isLeftRefused && !rightStage;
  return (
    <>
      <ComparisonBar comparison={comparison} variant={variant} shown={pair?.variant} />
      {comparison.kind === 'query' && (
        <div className="second-query">
          <Suspense>
            <SecondEditor
              text={comparison.query}
              problem={isCurrent ? pair?.problem : undefined}
              onChange={(query) => useWorkspace.setState({ comparison: { kind: 'query', query } })}
            />
          </Suspense>
        </div>
      )}
      <div className={`panel-body ${isCurrent ? '' : 'stale'}`}>
        <div className={`panel-body ${isLastPicture ? 'stale' : ''}`} inert={isLastPicture}>
          {drawn && (
            <TimelineFrame
              stage={drawn}
              restyle={withoutBands}
              hasStrip={false}
              cursor={cursorRow == null ? undefined : { row: cursorRow }}
              onPickRow={steps && (() => {})}
            >
              {(frame) =>
                steps
                  ? steps.map(({ attempt }, side) => (
                      <PathTrack
                        key={side}
                        title={`${SIDES[side]}: ${pair!.variant.labels[side]}`}
                        detail="this attempt"
                        paths={attempt ? [attempt] : []}
                        frame={frame}
                      />
                    ))
                  : pair &&
                    !isLastPicture && (
                      <SideTracks
                        address={drawn.address}
                        pair={pair}
                        frame={frame}
                        isLeftRefused={rightStage !== undefined}
                      />
                    )
              }
            </TimelineFrame>
          )}
        </div>
        {steps && (
          <LockstepControls move={move} stop={stopStepping}>
            <SideActions variant={variant} />
          </LockstepControls>
        )}
        <Explanation isFitted={!steps}>
          {steps ? (
            <div className="both-steps">
              {steps.map((step, side) => (
                <div key={side}>
                  <StepStory step={step} partition={walkers![side].partition} lead={SIDES[side]} />
                </div>
              ))}
            </div>
          ) : (
            <>
              <SideActions variant={variant} />
              <p>
                <Sentence text={pair?.obstacle ?? parting?.sentence ?? 'Comparing…'} />{' '}
                {course && (
                  <button ref={stepButton} className="link-button" onClick={start}>
                    Step both from here
                  </button>
                )}
              </p>
              {isLinedUp && <DifferingPartitions pair={pair} stage={stage} />}
            </>
          )}
        </Explanation>
      </div>
    </>
  );
}
