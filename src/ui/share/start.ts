import type { Workspace } from '../../workspace/workspace.ts';
import { useFocus } from '../state/focus.ts';
import { useOutcome } from '../state/outcome.ts';
import { startRunner } from '../state/runner.ts';
import { useTableHistory } from '../state/tables.ts';
import { keeper, useWorkspace } from '../state/workspace.ts';
import { beginRecord, lastVisit, resume, showUnsaved, startAutosave, takeSnapshot } from './autosave.ts';
import { holdRun, mishapOf, watchRuns } from './crash-guard.ts';
import { listenForShared, openShared, takeLinkFromAddress } from './incoming.ts';
import { dismissNotice, reasonOf, tell } from './notice.ts';
import { unpack } from './shelf.ts';

/** How long the page waits for a large table or a link before it shows without them. */
const PATIENCE = 1_500;

const BLANK: Workspace = {
  query: '',
  dialect: 'standard',
  tables: [{ id: 1, name: 'data', text: '', options: {} }],
};

/** Opens the link in the address or else the last visit's work, and keeps it saved and running. */
export function startWorkspace(): Promise<void> {
  keeper.snapshot = takeSnapshot;
  keeper.makeWayFor = (workspace, origin) => {
    beginRecord(workspace, origin);
    forgetShown(workspace);
  };
  startAutosave();
  listenForShared();
  watchRuns();
  keeper.restored = openFirst();
  return keeper.restored;
}

async function openFirst(): Promise<void> {
  const opening = openLinkOrLastVisit();
  const late = new Promise<'late'>((resolve) => setTimeout(resolve, PATIENCE, 'late'));
  const outcome = await Promise.race([opening, late]);
  if (outcome === 'late') {
    beginRecord(BLANK, 'shipped');
    showUnsaved(BLANK);
    tell('note', 'Opening the workspace…');
  }
  startRunner();
  void opening.then((state) => state === 'held' && holdRun());
}

async function openLinkOrLastVisit(): Promise<'held' | undefined> {
  const fragment = takeLinkFromAddress();
  if (fragment && (await openShared(fragment))) return undefined;
  const record = lastVisit();
  if (!record) return undefined;
  const mishap = mishapOf(record.id);
  if (mishap === 'showing') {
    tell('note', 'The page did not survive your last workspace, so it is not opened. It is under Recent.');
    return undefined;
  }
  try {
    const workspace = await unpack(record);
    const shown = useWorkspace.getState();
    if (shown !== BLANK && shown !== useWorkspace.getInitialState()) {
      tell('note', 'Your last workspace was slow to load. It is under Recent.');
      return undefined;
    }
    if (!fragment) dismissNotice();
    resume(record, workspace);
    return mishap && 'held';
  } catch (error) {
    tell('error', `Your last workspace cannot be opened. ${reasonOf(error)}`);
    return undefined;
  }
}

/** Drops what the page remembers about the workspace that `next` replaces. */
function forgetShown(next: Workspace): void {
  const { query, tables } = useWorkspace.getState();
  dismissNotice();
  useTableHistory.setState(useTableHistory.getInitialState(), true);
  useFocus.setState(useFocus.getInitialState(), true);
  // The same query on the same tables is not run again, so its picture has to stay.
  if (next.query !== query || next.tables !== tables)
    useOutcome.setState({ picture: undefined, problem: undefined, borrowedName: undefined });
}
