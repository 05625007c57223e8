import { create } from 'zustand';
import type { TableChange } from '../../worker/table-edits.ts';
import { engine } from './engine.ts';
import { useOutcome } from './outcome.ts';
import { loadTables } from './table-loader.ts';
import { changeTable } from './tables.ts';
import { useWorkspace } from './workspace.ts';

/** What came of the latest attempt to change a table, if that needs saying. */
export const useTableReport = create<{
  readonly report?: { readonly tone: 'error' | 'note'; readonly text: string };
}>(() => ({}));

/** One after another, so that each change starts from the text that the one before left. */
let queue: Promise<void> = Promise.resolve();

/** Has the worker rewrite a table's text. */
export function rewriteTable(id: number, change: TableChange): void {
  queue = queue
    .then(() => rewrite(id, change))
    .catch(String)
    .then((fault) =>
      useTableReport.setState({ report: fault === undefined ? undefined : { tone: 'error', text: fault } }),
    );
}

async function rewrite(id: number, change: TableChange): Promise<string | undefined> {
  const textNow = (): string | undefined =>
    useWorkspace.getState().tables.find((table) => table.id === id)?.text;
  const before = textNow();
  await loadTables(useWorkspace.getState().tables);
  const rewritten = await engine.ask('changedTable', { table: id, change });
  if (!rewritten || textNow() !== before) return 'The table changed meanwhile, so this edit was not made.';
  if ('problem' in rewritten) return rewritten.problem;
  // A delay that follows the data would grow to fit the new order, and hide what the order does.
  const delay = useOutcome.getState().picture?.scene?.stream?.delay;
  if (change.kind !== 'cell' && delay?.from === 'smallest') useWorkspace.setState({ delay: delay.seconds });
  changeTable(id, rewritten);
  return undefined;
}
