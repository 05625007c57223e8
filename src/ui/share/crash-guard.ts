import { useOutcome } from '../state/outcome.ts';
import { stop } from '../state/runner.ts';
import { loadTables } from '../state/table-loader.ts';
import { useWorkspace } from '../state/workspace.ts';
import { shownRecordId } from './autosave.ts';
import { quietly } from './records.ts';

// A note stands in storage while a workspace runs. If the next visit finds it, that run never ended.

/** `running`: its run did not end. `showing`: even with no run, the page did not survive it. */
export type Mishap = 'running' | 'showing';

const NOTE_PREFIX = 'rowex.unfinished.';
/** Leaving during a shorter run is only a reload after a key press. */
const LONG_RUN = 3_000;
const TIME_TO_SHOW = 5_000;
const SAFE_TO_READ = 1_000_000;

let noted: { readonly id: string; readonly mishap: Mishap } | undefined;

export function mishapOf(id: string): Mishap | undefined {
  return quietly(() => localStorage.getItem(NOTE_PREFIX + id) as Mishap | null) ?? undefined;
}

function note(mishap: Mishap | undefined): void {
  const id = shownRecordId();
  if (noted?.id === id && noted.mishap === mishap) return;
  quietly(() => {
    if (noted) localStorage.removeItem(NOTE_PREFIX + noted.id);
    if (mishap) localStorage.setItem(NOTE_PREFIX + id, mishap);
  });
  noted = mishap && { id, mishap };
}

export function watchRuns(): void {
  let busySince = performance.now();
  useOutcome.subscribe(({ activity }, before) => {
    if (activity !== before.activity) busySince = performance.now();
    if (activity !== 'stopped' || noted?.mishap !== 'showing')
      note(activity === 'idle' ? undefined : 'running');
  });
  addEventListener('pagehide', () => {
    const { activity } = useOutcome.getState();
    if (activity === 'stopped') note('running');
    else if (performance.now() - busySince < LONG_RUN) note(undefined);
  });
}

/** Shows the workspace without running it, so that it can be mended. */
export function holdRun(): void {
  stop();
  useOutcome.setState({
    obstacle: 'The last run of this query did not finish, so it waits. Edit the query, or run it again.',
  });
  note('showing');
  setTimeout(() => noted?.mishap === 'showing' && note('running'), TIME_TO_SHOW);
  const { tables } = useWorkspace.getState();
  if (tables.every(({ text }) => text.length < SAFE_TO_READ)) void loadTables(tables);
}
