import type { ReactNode } from 'react';
import type { Timeline } from '../../explain/timeline.ts';

/** Explains only the marks that are in view. */
export function Legend({ timeline }: { readonly timeline: Timeline | undefined }): ReactNode {
  if (timeline?.isCrowded)
    return <p className="legend">bars: matches that start there · zoom in to see rows</p>;
  const rows = timeline?.slots.map(({ memberships }) => memberships) ?? [];
  const notes = [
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
