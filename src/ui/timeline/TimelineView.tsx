import { scaleLinear } from 'd3';
import { ChevronDown, ChevronUp, MoveHorizontal, ZoomIn, ZoomOut } from 'lucide-react';
import { useEffect, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { Spacing } from '../../explain/axis.ts';
import type { Scene } from '../../explain/scene.ts';
import { IconButton, Select } from '../common/controls.tsx';
import { useSize } from '../common/hooks.ts';
import { engine, useAnswer } from '../state/engine.ts';
import { select, useFocus } from '../state/focus.ts';
import { describeSlot } from './describe.ts';
import { LaneRow } from './LaneRow.tsx';
import { allowsLogScale, wantsLogScale } from './layout.ts';
import { Legend } from './Legend.tsx';
import { Overview } from './Overview.tsx';
import { Rows } from './Rows.tsx';
import { hideTooltip } from './Tooltip.tsx';
import { useStretch } from './use-stretch.ts';
import { useZoom } from './use-zoom.ts';
import { NARROWEST, showing, zoomed } from './viewport.ts';
import './timeline.css';
import './marks.css';

/** Below this width, labels go above their tracks. */
const NARROW = 560;
const GUTTER = 168;
const MARGIN = 12;
const MORE_LANES = 20;

const SPACINGS = [
  { value: 'even', label: 'spaced evenly' },
  { value: 'time', label: 'spaced by time' },
] as const;

interface TimelineViewProps {
  readonly run: number;
  readonly scene: Scene;
  readonly partition: NonNullable<Scene['partition']>;
}

export function TimelineView({ run, scene, partition }: TimelineViewProps): ReactNode {
  const [scroller, setScroller] = useState<HTMLDivElement | null>(null);
  const [chosen, setChosen] = useState<{ column?: string; isLog?: boolean; spacing?: Spacing }>({});
  const [unfolded, setUnfolded] = useState(0);
  const { width } = useSize(scroller);
  const left = width < NARROW ? MARGIN : GUTTER;
  const pixels = Math.max(0, width - left - MARGIN);
  const address = { run, clause: scene.clause, partition: partition.index };
  const column = scene.columns.includes(chosen.column!)
    ? scene.columns.indexOf(chosen.column!)
    : scene.chartColumn;
  const spacing = (partition.canSpaceByTime && chosen.spacing) || 'even';

  const { stretch, whole, setStretch } = useStretch(address, partition, spacing, pixels);
  const viewport = { ...stretch, spacing, pixels };
  const { answer: timeline } = useAnswer('timeline', pixels > 0 ? { ...address, column, viewport } : null);
  const x = scaleLinear([stretch.left, stretch.right], [0, pixels]);
  const isLog =
    timeline !== undefined && allowsLogScale(timeline) && (chosen.isLog ?? wantsLogScale(timeline));
  const zoomBy = (factor: number): void => setStretch(zoomed(stretch, factor, NARROWEST[spacing]));
  useZoom(scroller, { stretch, whole, narrowest: NARROWEST[spacing], left, pixels, onChange: setStretch });
  useEffect(() => hideTooltip, [run, stretch]);

  const selectedRow = useFocus(({ selected }) =>
    selected?.kind === 'row' && selected.partition === partition.index ? selected.from : undefined,
  );
  const selectRow = async (row: number): Promise<void> => {
    const place = await engine.ask('rowOnAxis', {
      ...address,
      row: Math.max(0, Math.min(partition.rowCount - 1, row)),
      spacing,
    });
    if (!place) return;
    select(place.mark, 'timeline');
    setStretch(showing(stretch, place.center));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const row = selectedRow ?? (timeline?.slots[0]?.mark.from ?? 0) - 1;
    const rows: Record<string, number | undefined> = {
      ArrowLeft: row - 1,
      ArrowRight: row + 1,
      Home: 0,
      End: Infinity,
    };
    const factors: Record<string, number | undefined> = { '+': 2, '=': 2, '-': 0.5 };
    const [target, factor] = [rows[event.key], factors[event.key]];
    if (
      event.target !== event.currentTarget ||
      event.ctrlKey ||
      event.metaKey ||
      (target ?? factor) === undefined
    )
      return;
    event.preventDefault();
    if (factor) zoomBy(factor);
    else void selectRow(target!);
  };
  const selectedSlot = timeline?.slots.find(({ mark }) => mark.from === selectedRow);

  const folded = scene.strategies.filter(({ isFolded }) => isFolded);
  const lanes = scene.strategies.filter((strategy) => folded.indexOf(strategy) < unfolded);
  const canUnfold = unfolded < folded.length;
  const isWhole = stretch.right - stretch.left >= whole.right;
  return (
    <div className={`timeline ${width < NARROW ? 'narrow' : ''}`} data-testid="timeline">
      <div ref={setScroller} className="timeline-scroller">
        <div
          className="timeline-row rows"
          role="application"
          aria-label="Rows. Left and right arrows pick a row, plus and minus zoom."
          tabIndex={0}
          onKeyDown={onKeyDown}
        >
          <div className="row-label chart-label">
            <div className="chart-controls">
              <Select
                className="strong"
                label="Column to chart"
                options={scene.columns.map((name, value) => ({ value, label: name }))}
                value={column}
                onChange={(index) => setChosen({ ...chosen, column: scene.columns[index], isLog: undefined })}
              />
              {timeline && allowsLogScale(timeline) && (
                <Select
                  label="Scale"
                  options={[
                    { value: 'linear', label: 'linear scale' },
                    { value: 'log', label: 'log scale' },
                  ]}
                  value={isLog ? 'log' : 'linear'}
                  onChange={(scale) => setChosen({ ...chosen, isLog: scale === 'log' })}
                />
              )}
            </div>
            <strong>classifier</strong>
            {partition.canSpaceByTime && (
              <Select
                label="Spacing of the rows"
                options={SPACINGS}
                value={spacing}
                onChange={(value) => setChosen({ ...chosen, spacing: value })}
              />
            )}
          </div>
          {timeline && (
            <Rows
              timeline={timeline}
              x={x}
              width={pixels}
              isLog={isLog}
              onZoomTo={(slot) => setStretch(zoomed(slot, 1 / 12, NARROWEST[spacing]))}
            />
          )}
          <output className="visually-hidden">
            {selectedSlot && describeSlot(selectedSlot, timeline!.column)}
          </output>
        </div>
        {pixels > 0 &&
          lanes.map((strategy) => (
            <LaneRow key={strategy.text} address={address} strategy={strategy} viewport={viewport} x={x} />
          ))}
        <div className="timeline-more">
          {folded.length > 0 && (
            <button
              className="quiet-button"
              onClick={() => setUnfolded(canUnfold ? unfolded + MORE_LANES : 0)}
            >
              {canUnfold ? 'More strategies' : 'Fewer strategies'}{' '}
              {canUnfold ? <ChevronDown size={13} aria-hidden /> : <ChevronUp size={13} aria-hidden />}
            </button>
          )}
          <Legend timeline={timeline} />
        </div>
      </div>
      <div className="timeline-row timeline-foot">
        <div className="button-row">
          <IconButton icon={ZoomOut} label="Zoom out" disabled={isWhole} onClick={() => zoomBy(0.5)} />
          <IconButton icon={ZoomIn} label="Zoom in" onClick={() => zoomBy(2)} />
          <IconButton
            icon={MoveHorizontal}
            label="Show all rows"
            disabled={isWhole}
            onClick={() => setStretch(whole)}
          />
        </div>
        {pixels > 0 && (
          <Overview
            address={address}
            column={column}
            spacing={spacing}
            whole={whole}
            stretch={stretch}
            width={width < NARROW ? pixels - 90 : pixels}
            onChange={(wanted) => setStretch(zoomed(wanted, 1, NARROWEST[spacing]))}
          />
        )}
      </div>
    </div>
  );
}
