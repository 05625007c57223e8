import { use, type ReactNode } from 'react';
import type { Badge } from '../../explain/marks.ts';
import { colourOf } from '../common/Chip.tsx';
import { fits, type Box } from './layout.ts';
import { ShortNames } from './short-names.ts';

interface CellProps extends Box {
  readonly y: number;
  readonly height: number;
  readonly badge: Badge;
  readonly className?: string;
}

/** A row as the variable that took it. */
export function Cell({ x, y, width, height, badge, className = '' }: CellProps): ReactNode {
  const short = use(ShortNames).get(badge.name) ?? '';
  const fontSize = height > 20 ? 12 : 10;
  return (
    <g className={`cell ${colourOf(badge.index)} ${badge.isExcluded ? 'excluded' : ''} ${className}`}>
      <rect x={x} y={y} width={width} height={height} rx={Math.min(height / 5, width / 4)} />
      <text x={x + width / 2} y={y + height / 2} style={{ fontSize }}>
        {[badge.name, short].find((label) => fits(label, width, fontSize))}
      </text>
    </g>
  );
}

/** A match that takes no row. */
export function EmptyMatch({
  x,
  y,
  radius,
}: {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}): ReactNode {
  return (
    <g className="empty-match" transform={`translate(${x} ${y})`}>
      <circle r={radius} />
      <line x1={-radius - 1} y1={radius + 1} x2={radius + 1} y2={-radius - 1} />
    </g>
  );
}
