import type { ShareRequest } from '../../worker/questions/workspace.ts';
import { FILE_EXTENSION } from '../../workspace/address.ts';
import type { Extent } from '../../workspace/sharing.ts';
import { download } from '../common/save.ts';
import { engine } from '../state/engine.ts';
import { useOutcome } from '../state/outcome.ts';
import { loadTables } from '../state/table-loader.ts';
import { useWorkspace } from '../state/workspace.ts';

/** A run that takes longer is not waited for: the query and the data are enough to share. */
const PATIENCE = 1_000;

function whenSettled(): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      unsubscribe();
      resolve();
    };
    const unsubscribe = useOutcome.subscribe(({ activity }) => activity !== 'working' && finish());
    if (useOutcome.getState().activity === 'working') setTimeout(finish, PATIENCE);
    else finish();
  });
}

async function requestNow(): Promise<ShareRequest> {
  await whenSettled();
  const workspace = useWorkspace.getState();
  await loadTables(workspace.tables);
  if (useWorkspace.getState().tables !== workspace.tables) return requestNow();

  const { tables: loaded, picture, isCurrent, borrowedName } = useOutcome.getState();
  const scene = isCurrent ? picture?.scene : undefined;
  const readIds = workspace.tables.map(({ id }) => id).filter((id) => loaded[id]?.status.kind === 'read');
  const tables = workspace.tables.map((table) => {
    if (!readIds.includes(table.id)) return table;
    // The worker has this table already, and it may be large. A lone one goes by its name in the query.
    return { ...table, text: '', name: (isCurrent && borrowedName) || table.name };
  });
  // The page keeps to a partition through edits, whether or not the user chose it.
  const partition = scene?.partition && scene.partitionCount > 1 ? scene.partition : undefined;
  return {
    workspace: {
      ...workspace,
      tables,
      ...(partition && { partition: { label: partition.label, index: partition.index } }),
    },
    shown:
      isCurrent && picture
        ? { run: picture.run.id, clause: scene?.clause, partition: partition?.index }
        : undefined,
    readIds,
    base: location.origin + location.pathname,
  };
}

function required<T>(answer: T | undefined): T {
  if (answer === undefined) throw new Error('The engine stopped. Try again.');
  return answer;
}

/** Null if no link can hold that much. */
export async function makeLink(extent: Extent): Promise<string | null> {
  const answer = await engine.ask('shareLink', { ...(await requestNow()), extent });
  if (!answer && extent === 'partition')
    throw new Error('This partition cannot be shared alone, because its rows are computed by the query.');
  return required(answer).link;
}

export async function makeMarkdown(): Promise<string> {
  const request = await requestNow();
  const { link } = required(await engine.ask('shareLink', { ...request, extent: 'all' }));
  const { problem, obstacle } = useOutcome.getState();
  const failure = problem?.message ?? obstacle ?? 'The query was still running.';
  return required(await engine.ask('shareMarkdown', { ...request, link, failure }));
}

export async function saveFile(): Promise<void> {
  const request = await requestNow();
  const name = request.workspace.tables[0].name.slice(0, 60) || 'workspace';
  download(required(await engine.ask('shareFile', request)), name + FILE_EXTENSION);
}
