import type { ReactNode } from 'react';
import type { ThumbnailRow } from '../../content/examples/preview.ts';
import { colourOf } from '../common/Chip.tsx';

const WIDTH = 260;
const HEIGHT = 56;
const CHART = { top: 4, bottom: 34 };
const BAR = { top: 42, height: 14 };
const LETTER_WIDTH = 5.8;

/** Adjacent rows that one variable took in one match. */
interface Segment extends ThumbnailRow {
  readonly from: number;
  count: number;
}

function segmentsOf(rows: readonly ThumbnailRow[]): Segment[] {
  const segments: Segment[] = [];
  for (const [from, row] of rows.entries()) {
    const last = segments.at(-1);
    if (row.badge && last?.badge?.index === row.badge.index && last.match === row.match) last.count++;
    else segments.push({ ...row, from, count: 1 });
  }
  return segments;
}

/** The timeline in small: the charted column, and under it the variables. */
export function Thumbnail({ rows }: { readonly rows: readonly ThumbnailRow[] }): ReactNode {
  const step = WIDTH / rows.length;
  const values = rows.map(({ value }) => value);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const points = values.map((value, row) => ({
    x: (row + 0.5) * step,
    y: CHART.bottom - (high > low ? (value - low) / (high - low) : 0.5) * (CHART.bottom - CHART.top),
  }));
  return (
    <svg className="learn-thumbnail" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden>
      <polyline points={points.map(({ x, y }) => `${x},${y}`).join(' ')} />
      {rows.map(({ badge }, row) => (
        <circle
          key={row}
          className={badge && colourOf(badge.index)}
          cx={points[row].x}
          cy={points[row].y}
          r={2.5}
        />
      ))}
      {segmentsOf(rows).map(({ badge, from, count }) => (
        <g key={from} className={badge && colourOf(badge.index)}>
          <rect x={from * step + 0.75} y={BAR.top} width={count * step - 1.5} height={BAR.height} rx={3} />
          <text x={(from + count / 2) * step} y={BAR.top + BAR.height / 2}>
            {badge && (badge.name.length * LETTER_WIDTH < count * step - 2 ? badge.name : badge.name[0])}
          </text>
        </g>
      ))}
    </svg>
  );
}
