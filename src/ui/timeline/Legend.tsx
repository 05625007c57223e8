import { use, type ReactNode } from 'react';
import type { Timeline } from '../../explain/timeline.ts';

import { fits } from './layout.ts';
import { ShortNames } from './short-names.ts';

/** Explains only the marks that are in view. */
export function Legend({
  timeline,
  rowWidth,
}: {
  readonly timeline?: Timeline;
  readonly rowWidth: number;
}): ReactNode {
  const abbreviated = [...use(ShortNames)].filter(
    ([name, short]) => short !== name && !fits(name, Math.min(84, rowWidth - 4), 12),
  );
  if (timeline?.isCrowded)
    return (
      <p className="legend">
        bars: the share of rows that match, and in a lane the matches that start · zoom in to see rows
      </p>
    );
  const rows = timeline?.slots.map(({ memberships }) => memberships) ?? [];
  const notes = [
    ...abbreviated.slice(0, 12).map(([name, short]) => `${short}: ${name}`),
    rows.some((row) => row.length === 0) && 'grey: unmatched',
    rows.some((row) => row.filter(({ badge }) => badge).length > 1) && 'stacked: in several matches',
    rows.flat().some(({ badge }) => badge?.isExcluded) && 'struck out: excluded',
    rows.flat().some(({ badge }) => !badge) && '∅: empty match',
    'solid: emitted',
    'dashed: candidate skipped',
    'click a lane to use it',
  ];
  return <p className="legend">{notes.filter(Boolean).join(' · ')}</p>;
}
