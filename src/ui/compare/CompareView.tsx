import { Suspense, lazy, useEffect, type ReactNode } from 'react';
import { formatCount, plural } from '../../engine/wording.ts';
import type { Comparison } from '../../explain/compare/comparison.ts';
import type { Timeline } from '../../explain/timeline.ts';
import type { PairSummary } from '../../worker/questions/compare.ts';
import { Select } from '../common/controls.tsx';
import { Sentence } from '../common/Sentence.tsx';
import { useAnswer } from '../state/engine.ts';
import type { Stage } from '../state/outcome.ts';
import { useWorkspace } from '../state/workspace.ts';
import { Explanation } from '../step/Explanation.tsx';
import { PathTrack } from '../step/PathTrack.tsx';
import { StepStory } from '../step/StepStory.tsx';
import { TimelineFrame } from '../timeline/TimelineFrame.tsx';
import { ComparisonBar } from './ComparisonBar.tsx';
import { LockstepControls, useLockstep } from './Lockstep.tsx';
import { usePair } from './pair.ts';
import { SideTracks } from './SideTracks.tsx';
import './compare.css';

const SecondEditor = lazy(() => import('../editor/SecondEditor.tsx'));

const GREEDINESS: Comparison = { kind: 'greediness' };
const SIDES = ['Left', 'Right'];

/** The bands would speak for one side alone. */
function withoutBands(timeline: Timeline): Timeline {
  return { ...timeline, bands: [] };
}

export default function CompareView({ stage }: { readonly stage: Stage }): ReactNode {
  const { address, sql } = stage;
  const comparison = useWorkspace((workspace) => workspace.comparison) ?? GREEDINESS;
  const isOfThisQuery = useWorkspace(({ query }) => query === sql);
  const { answer: pair, isCurrent } = useAnswer('compare', {
    run: address.run,
    clause: address.clause,
    comparison,
  });
  const { answer: parting, isCurrent: isPartingCurrent } = useAnswer(
    'parting',
    pair?.hasTracks && isCurrent ? { pair: pair.right.run, partition: address.partition } : null,
  );
  const lockstep = useLockstep(`${pair?.right.run} ${address.run} ${address.partition}`);
  useEffect(() => usePair.setState({ pair }), [pair]);

  const { steps, walkers } = lockstep;
  const cursorRow = steps ? steps[0].row : pair?.hasTracks ? parting?.row : undefined;
  const obstacle =
    pair?.variant.obstacle ??
    (pair?.problem && `The right side fails, and only the left is shown: ${pair.problem.message}`);
  const stepBoth = (): void =>
    lockstep.start([address, pair!.right].map((side, index) => ({ ...side, ...parting!.steps![index] })));
  return (
    <>
      <ComparisonBar
        comparison={comparison}
        variant={isCurrent && isOfThisQuery ? pair?.variant : undefined}
        shown={pair?.variant}
      />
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
        <TimelineFrame
          stage={stage}
          restyle={withoutBands}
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
              : pair && <SideTracks address={address} pair={pair} frame={frame} />
          }
        </TimelineFrame>
        {steps && <LockstepControls lockstep={lockstep} />}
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
            <p>
              <Sentence
                text={
                  obstacle ??
                  (pair?.hasTracks === false
                    ? 'The second query has no MATCH_RECOGNIZE, so only the results are compared.'
                    : (parting?.sentence ?? 'Comparing…'))
                }
              />{' '}
              {!obstacle && parting?.steps && isPartingCurrent && (
                <button className="link-button" onClick={stepBoth}>
                  Step both from here
                </button>
              )}
            </p>
          )}
          {pair && !steps && stage.scene.partitionCount > 1 && (
            <DifferingPartitions pair={pair} stage={stage} />
          )}
        </Explanation>
      </div>
    </>
  );
}

function DifferingPartitions({
  pair: { differing, differingCount },
  stage,
}: {
  readonly pair: PairSummary;
  readonly stage: Stage;
}): ReactNode {
  if (differingCount === 0) return null;
  const options = differing.map(({ index, label }) => ({ value: index, label }));
  const isListed = options.some(({ value }) => value === stage.partition.index);
  const show = (index: number): void =>
    useWorkspace.setState({
      partition: { index, label: options.find(({ value }) => value === index)?.label },
    });
  return (
    <p className="aside">
      {formatCount(differingCount)} of {plural(stage.scene.partitionCount, 'partition')}{' '}
      {differingCount === 1 ? 'differs' : 'differ'}:{' '}
      <Select
        label="Partitions that differ"
        options={isListed ? options : [{ value: stage.partition.index, label: 'show one' }, ...options]}
        value={stage.partition.index}
        onChange={show}
      />
    </p>
  );
}
