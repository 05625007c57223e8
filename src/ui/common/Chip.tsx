import type { ReactNode } from 'react';
import { formatCount } from '../../engine/wording.ts';
import type { Badge } from '../../explain/marks.ts';

const COLOURS = 10;

/** The class that sets `--variable` to a variable's colour. A subset has none of its own. */
export function colourOf(index: number | null): string {
  return index === null ? 'subset' : `variable-${index % COLOURS}`;
}

export function Chip({ badge, count = 1 }: { readonly badge: Badge; readonly count?: number }): ReactNode {
  const { name, index, isExcluded } = badge;
  return (
    <span
      className={`chip ${colourOf(index)} ${isExcluded ? 'excluded' : ''}`}
      title={isExcluded ? `${name}, excluded from the output` : undefined}
    >
      {count === 1 ? name : `${name} ×${formatCount(count)}`}
    </span>
  );
}
