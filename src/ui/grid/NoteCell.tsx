import type { ReactNode } from 'react';
import type { RowNote } from '../../explain/grid-rows.ts';
import { Chip } from '../common/Chip.tsx';

/** A short run of a short name shows a chip for each row, and any other a count. */
function chipsOf({ badges }: RowNote): RowNote['badges'] {
  return badges.flatMap((badge) =>
    badge.name.length === 1 && badge.count <= 4
      ? Array.from({ length: badge.count }, () => ({ ...badge, count: 1 }))
      : badge,
  );
}

/** Roughly the pixels that `NoteCell` needs. */
export function noteWidth(note: RowNote | undefined): number {
  if (!note) return 0;
  const chips = chipsOf(note).map(
    ({ name, count }) => 17 + 8.6 * (name.length + (count > 1 ? 1.5 + String(count).length : 0)),
  );
  return (
    chips.reduce((sum, width) => sum + width, 22) +
    (note.remark?.length ?? 0) * 7.4 +
    (note.matchNumber ? 30 : 0) +
    (note.isCut ? 14 : 0)
  );
}

export function NoteCell({ note }: { readonly note: RowNote | undefined }): ReactNode {
  if (!note) return null;
  return (
    <span className="grid-note">
      {note.matchNumber !== undefined && <span className="match-number">{note.matchNumber}</span>}
      {chipsOf(note).map((badge, index) => (
        <Chip key={index} badge={badge} count={badge.count} />
      ))}
      {note.isCut && '…'}
      {note.remark && <span className={note.remark === 'late' ? 'late' : ''}>{note.remark}</span>}
    </span>
  );
}
