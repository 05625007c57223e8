import { area, curveStepAfter } from 'd3';
import type { ReactNode } from 'react';
import type { StreamFrame } from '../../explain/stream/stream-view.ts';
import { Cell } from '../timeline/Cell.tsx';
import { CELL_HEIGHT, LEVEL_HEIGHT, PADDING } from '../timeline/Track.tsx';
import { isLost, placeAttempts, type TimeScale } from './layout.ts';

interface ChartProps {
  readonly frame: StreamFrame;
  readonly x: TimeScale;
  readonly width: number;
}

const CELL_WIDTH = 18;

/** A line for each start row, with what became of it. */
export function AttemptChart({ frame, x, width }: ChartProps): ReactNode {
  const placed = placeAttempts(frame.attempts, x, width);
  const levels = Math.max(2, ...placed.map(({ level }) => level + 1));
  return (
    <svg className="track" width={width} height={2 * PADDING + levels * LEVEL_HEIGHT} aria-hidden>
      {placed.map(({ attempt, note, level, noteX, isNoteBefore }) => {
        const { start, cells, until, fate } = attempt;
        const top = PADDING + level * LEVEL_HEIGHT;
        const middle = top + CELL_HEIGHT / 2;
        return (
          <g key={start} className={`attempt ${isLost(attempt) ? 'skipped' : ''}`} data-attempt={fate}>
            <line
              className="thread"
              x1={Math.max(0, x(cells[0].time))}
              x2={Math.max(0, x(until))}
              y1={middle}
              y2={middle}
            />
            {cells.map(
              ({ time, badge }, index) =>
                x(time) > 0 && (
                  <Cell
                    key={index}
                    x={x(time) - CELL_WIDTH / 2}
                    y={top}
                    width={CELL_WIDTH}
                    height={CELL_HEIGHT}
                    badge={badge}
                  />
                ),
            )}
            {fate === 'failed' && (
              <text className="letter" x={x(until)} y={middle}>
                ×
              </text>
            )}
            <text className={isNoteBefore ? 'before' : 'after'} x={noteX} y={middle}>
              {note}
            </text>
          </g>
        );
      })}
    </svg>
  );
}

const STATE_HEIGHT = 34;

/** How many attempts Flink holds after each row. */
export function StateChart({ frame: { state, mostHeld }, x, width }: ChartProps): ReactNode {
  const points = state.map(({ time, count }) => ({ left: Math.max(0, x(time)), count }));
  const last = points.at(-1);
  const shape = area<{ left: number; count: number }>(
    ({ left }) => left,
    STATE_HEIGHT - 6,
    ({ count }) => STATE_HEIGHT - 6 - ((STATE_HEIGHT - 10) * count) / Math.max(1, mostHeld),
  ).curve(curveStepAfter);
  return (
    <svg className="track" width={width} height={STATE_HEIGHT} aria-hidden>
      <path
        className="density"
        opacity={0.55}
        d={shape(last ? [...points, { ...last, left: last.left + 16 }] : []) ?? ''}
      />
    </svg>
  );
}
