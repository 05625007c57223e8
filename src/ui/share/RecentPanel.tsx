import { FolderOpen, Trash2 } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { FilePicker, IconButton } from '../common/controls.tsx';
import { openWorkspace } from '../state/workspace.ts';
import { forgetFragment, openShared } from './incoming.ts';
import { reasonOf, tell } from './notice.ts';
import { listRecent, type Recent } from './recent.ts';
import { MOST_KEPT, discard, unpack } from './shelf.ts';
import './panels.css';

const TIME = new Intl.DateTimeFormat('en-GB', {
  day: 'numeric',
  month: 'short',
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
});

async function bringBack({ record }: Recent): Promise<void> {
  try {
    openWorkspace(await unpack(record), 'user');
    forgetFragment();
  } catch (error) {
    tell('error', `That workspace cannot be opened. ${reasonOf(error)}`);
  }
}

export function RecentPanel(): ReactNode {
  const [recents, setRecents] = useState(listRecent);
  const picker = useRef<HTMLInputElement>(null);
  const opener = useRef<HTMLButtonElement>(null);
  const remove = (recent: Recent): void => {
    opener.current?.focus();
    void discard(recent.ids).then(() => setRecents(listRecent()));
  };
  return (
    <>
      <div className="share-report">
        <strong>Recent workspaces</strong>
        <span>
          {recents.length > 0
            ? `Kept in this browser only: the last ${MOST_KEPT.draft}, and ${MOST_KEPT.snapshot} earlier versions. Opening one puts your current work here.`
            : 'None yet. Work that a link, a file, an example or a paste replaces is kept here.'}
        </span>
      </div>
      {recents.length > 0 && (
        <ul className="share-actions recent-list">
          {recents.map((recent) => (
            <RecentItem key={recent.record.id} recent={recent} onDelete={() => remove(recent)} />
          ))}
        </ul>
      )}
      <div className="share-actions">
        <button ref={opener} className="menu-item" onClick={() => picker.current?.click()}>
          <FolderOpen size={15} aria-hidden />
          Open a workspace file…
        </button>
        <FilePicker ref={picker} onPick={(file) => file && void openShared(file)} />
      </div>
    </>
  );
}

/** Deleting cannot be undone, so it takes a second click. */
function RecentItem({
  recent,
  onDelete,
}: {
  readonly recent: Recent;
  readonly onDelete: () => void;
}): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const { record, title, preview, data, isSaved } = recent;
  const remarks = [
    record.kind === 'snapshot' && 'earlier version',
    record.kind === 'exercise' && 'lesson',
    !isSaved && 'only in this tab',
  ];
  return (
    <li>
      <button className="menu-item" title={preview} onClick={() => void bringBack(recent)}>
        <code className="clipped">{title}</code>
        <span className="aside clipped">
          {[TIME.format(record.savedAt), ...remarks, data].filter(Boolean).join(' · ')}
        </span>
      </button>
      {isAsking ? (
        <button ref={focus} className="button" onClick={onDelete} onBlur={() => setAsking(false)}>
          Delete
        </button>
      ) : (
        <IconButton icon={Trash2} label="Delete this workspace" onClick={() => setAsking(true)} />
      )}
    </li>
  );
}

function focus(button: HTMLButtonElement | null): void {
  button?.focus();
}
