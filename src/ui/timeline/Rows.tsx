import type { ReactNode } from 'react';
import type { Stretch } from '../../explain/axis.ts';
import type { Slot, Timeline } from '../../explain/timeline.ts';
import { isLit, litFocus, toggleSelection, useFocus } from '../state/focus.ts';
import { Cell, EmptyMatch } from './Cell.tsx';
import { CHART_HEIGHT, Chart } from './Chart.tsx';
import { describeSlot } from './describe.ts';
import { boxOf, centerOf, spacedOut, type XScale } from './layout.ts';
import { pointing } from './Tooltip.tsx';

const STRIP_TOP = CHART_HEIGHT + 8;
const STRIP_HEIGHT = 24;
const HEIGHT = STRIP_TOP + STRIP_HEIGHT + 25;
const WIDEST_CELL = 84;

interface RowsProps {
  readonly timeline: Timeline;
  readonly x: XScale;
  readonly width: number;
  readonly isLog: boolean;
  readonly onZoomTo: (stretch: Stretch) => void;
}

/** The chart, and under it each row as its classifier. */
export function Rows({ timeline, x, width, isLog, onZoomTo }: RowsProps): ReactNode {
  const focus = useFocus(litFocus);
  const { slots, column } = timeline;
  return (
    <svg className="track" width={width} height={HEIGHT} aria-hidden>
      <Chart timeline={timeline} x={x} width={width} isLog={isLog} focus={focus} />
      {slots.map((slot) => {
        const { mark } = slot;
        const isBundle = mark.to - mark.from > 1;
        const badge = slot.memberships.find((membership) => membership.badge)?.badge;
        const contract = isBundle ? {} : { 'data-row': mark.from + 1, 'data-classifier': badge?.name ?? '' };
        const onClick = (): void => (isBundle ? onZoomTo(slot) : toggleSelection(mark, 'timeline'));
        return (
          <g
            key={mark.from}
            {...contract}
            className={`slot ${isLit(mark, focus) ? 'lit' : ''}`}
            onClick={onClick}
            {...pointing(isBundle ? undefined : mark, () => describeSlot(slot, column))}
          >
            <rect className="slot-area" {...boxOf(slot, x)} y={2} height={HEIGHT - 4} />
            <Classifier slot={slot} x={x} isCrowded={timeline.isCrowded} />
          </g>
        );
      })}
      {spacedOut(slots, x, ({ tick }) => tick.slice(0, 20), width).map((slot) => (
        <text key={slot.mark.from} className="tick" x={centerOf(slot, x)} y={HEIGHT - 9}>
          {slot.tick.slice(0, 20)}
        </text>
      ))}
    </svg>
  );
}

function Classifier({
  slot,
  x,
  isCrowded,
}: {
  readonly slot: Slot;
  readonly x: XScale;
  readonly isCrowded: boolean;
}): ReactNode {
  const center = centerOf(slot, x);
  const width = Math.min(WIDEST_CELL, boxOf(slot, x, isCrowded ? 0 : 4).width + Number(isCrowded));
  const box = { x: center - width / 2, y: STRIP_TOP, width, height: STRIP_HEIGHT };
  const badges = slot.memberships.flatMap(({ badge }) => badge ?? []);
  const startsEmptyMatch = badges.length < slot.memberships.length;
  const radius = Math.min(5, width / 3);
  if (badges.length === 0) {
    return (
      <>
        <rect
          className={slot.wasSearched ? 'unmatched-row' : 'unreached-row'}
          {...box}
          rx={Math.min(5, width / 4)}
        />
        {startsEmptyMatch && <EmptyMatch x={center} y={STRIP_TOP + STRIP_HEIGHT / 2} radius={radius} />}
      </>
    );
  }
  // A row in several matches is a stack of cards: the first match in front, the next peeking out.
  return (
    <>
      {badges.length > 1 && (
        <Cell
          {...box}
          x={box.x + width / 12}
          width={(width * 5) / 6}
          y={STRIP_TOP - 5}
          badge={{ ...badges[1], name: '' }}
          className="behind"
        />
      )}
      <Cell {...box} badge={badges[0]} className={badges.length > 1 ? 'shared' : ''} />
      {startsEmptyMatch && <EmptyMatch x={box.x + width - radius} y={STRIP_TOP - 1} radius={radius * 0.8} />}
    </>
  );
}
