import type { ReactNode } from 'react';
import { formatCount, plural } from '../../engine/wording.ts';
import type { GridShape } from '../../explain/grid-rows.ts';
import type { ClauseAddress } from '../../worker/services.ts';
import { Prose } from '../common/Message.tsx';
import { Panel } from '../common/Panel.tsx';
import { Grid } from '../grid/Grid.tsx';
import { useGridScroll } from '../grid/use-grid.ts';
import { useShapeOfAnswer } from '../result/use-shape.ts';
import { useAnswer } from '../state/engine.ts';
import { useIsOutdated, useOutcome } from '../state/outcome.ts';
import { usePair } from './pair.ts';

/** One side's result, with the rows marked that the other side lacks. */
export default function SideResult({ side }: { readonly side: 'Left' | 'Right' }): ReactNode {
  const picture = useOutcome((outcome) => outcome.picture);
  const isOutdated = useIsOutdated();
  const ownProblem = useOutcome((outcome) => outcome.problem);
  const { pair, isLeftRefused } = usePair();
  const isLeft = side === 'Left';
  const problem = isLeft ? ownProblem : pair?.problem;
  const shape = problem ? undefined : isLeft ? picture?.run.result : pair?.result;
  const isStale = isOutdated && !isLeftRefused;
  const address = isLeft
    ? picture && { run: picture.run.id, clause: picture.scene?.clause ?? 0 }
    : pair?.right;
  const lone = (isLeft ? pair?.onlyLeft : pair?.onlyRight) ?? 0;
  const facts = [
    pair?.variant.labels[Number(!isLeft)],
    shape && plural(shape.rowCount, 'row'),
    lone > 0 && `${formatCount(lone)} only here`,
  ];
  const header = (
    <>
      <h2>{side}</h2>
      <span className="aside clipped">{facts.filter(Boolean).join(' · ')}</span>
    </>
  );
  return (
    <Panel
      label={`${side} result`}
      header={header}
      className="result-pane side-result"
      data-testid={isLeft ? 'result' : 'right-result'}
    >
      <div className={`panel-body ${isStale ? 'stale' : ''}`} inert={isStale}>
        {shape && address && (
          <SideGrid side={side} address={address} shape={shape} pair={pair?.right.run ?? -1} />
        )}
        {problem && (
          <div className="placeholder side-failure">
            <p>
              <Prose text={problem.message} />
            </p>
          </div>
        )}
      </div>
    </Panel>
  );
}

interface SideGridProps {
  readonly side: string;
  readonly address: ClauseAddress;
  readonly shape: GridShape;
  readonly pair: number;
}

function SideGrid({ side, address, shape, pair }: SideGridProps): ReactNode {
  const scroll = useGridScroll(shape.rowCount);
  const { answer, asked } = useAnswer('comparedRows', { ...address, pair, range: scroll.range });
  const shown = useShapeOfAnswer(shape, address.run, asked?.run);
  return (
    <Grid
      label={`Rows on the ${side.toLowerCase()}`}
      pane="result"
      shape={shown}
      scroll={scroll}
      page={answer}
      noteTitle="match"
      rowClass={(row) => (row?.isFlagged ? 'flagged' : undefined)}
    />
  );
}
