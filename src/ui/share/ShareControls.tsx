import { History, X } from 'lucide-react';
import { Popover } from 'radix-ui';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { IconButton } from '../common/controls.tsx';
import { Message } from '../common/Message.tsx';
import { useWorkspace } from '../state/workspace.ts';
import { copyLink } from './copy-link.ts';
import { dismissNotice, reasonOf, tell, useNotice } from './notice.ts';
import { useShelf } from './shelf.ts';
import './share.css';

const FAILURES = {
  full: "This browser's storage is full, so your work is not being saved. Keep it as a file, or delete some recent workspaces.",
  denied:
    'This browser does not let Rowex use its storage, so your work is not being saved. Keep it as a file.',
};

function reportFault(error: unknown): void {
  tell('error', `That did not work. ${reasonOf(error)}`);
}

async function loadSharePanel(): Promise<ReactNode> {
  const first = copyLink('all');
  // The panel shows a failure, but it may not be there yet to hear of it.
  first.catch(() => {});
  const { SharePanel } = await import('./SharePanel.tsx');
  return <SharePanel key={performance.now()} first={first} />;
}

async function loadRecentPanel(): Promise<ReactNode> {
  const { RecentPanel } = await import('./RecentPanel.tsx');
  return <RecentPanel />;
}

export function ShareControls(): ReactNode {
  return (
    <>
      <Opener label="Recent workspaces" load={loadRecentPanel}>
        <button className="quiet-button recent-button" aria-label="Recent">
          <History size={15} aria-hidden /> <span>Recent</span>
        </button>
      </Opener>
      <Opener label="Link and other ways to pass this on" load={loadSharePanel} actsAgain>
        <button className="button share-button">Share</button>
      </Opener>
      <Notices />
    </>
  );
}

interface OpenerProps {
  readonly label: string;
  readonly load: () => Promise<ReactNode>;
  /** Whether a click while it is open loads it anew, instead of closing it. */
  readonly actsAgain?: boolean;
  readonly children: ReactElement;
}

/** A button whose panel is loaded on demand. A change to the workspace outdates the panel, and closes it. */
function Opener({ label, load, actsAgain = false, children }: OpenerProps): ReactNode {
  const [panel, setPanel] = useState<ReactNode>();
  useEffect(() => useWorkspace.subscribe(() => setPanel(undefined)), []);
  return (
    <Popover.Root open={panel !== undefined} onOpenChange={(isOpen) => isOpen || setPanel(undefined)}>
      <Popover.Trigger
        asChild
        onClick={(event) => {
          if (panel !== undefined && !actsAgain) return;
          event.preventDefault();
          load().then(setPanel, reportFault);
        }}
      >
        {children}
      </Popover.Trigger>
      <Popover.Content
        className="popover share-popover"
        aria-label={label}
        align="end"
        sideOffset={6}
        collisionPadding={8}
      >
        {panel}
      </Popover.Content>
    </Popover.Root>
  );
}

function Notices(): ReactNode {
  const notice = useNotice((state) => state.notice);
  const failure = useShelf((shelf) => shelf.failure);
  const [isHeeded, setHeeded] = useState(false);
  if (!failure && isHeeded) setHeeded(false);
  const saveFile = (): void =>
    void import('./outgoing.ts').then((outgoing) => outgoing.saveFile()).catch(reportFault);
  return (
    <>
      {failure && isHeeded && (
        <button className="quiet-button not-saved" onClick={() => setHeeded(false)}>
          Not saved
        </button>
      )}
      <div className="notices">
        {notice && (
          <Message {...notice}>
            <IconButton icon={X} label="Dismiss" onClick={dismissNotice} />
          </Message>
        )}
        {failure && !isHeeded && (
          <Message tone="error" text={FAILURES[failure]}>
            <button className="button" onClick={saveFile}>
              Save as a file
            </button>
            <IconButton icon={X} label="Dismiss" onClick={() => setHeeded(true)} />
          </Message>
        )}
      </div>
    </>
  );
}
