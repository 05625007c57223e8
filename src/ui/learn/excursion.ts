// An excursion lasts from opening a lesson or an example until other work takes its place.

import { create } from 'zustand';
import { FIRST_VISIT } from '../../content/first-visit.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { openWorkspace, useWorkspace, whenRestored } from '../state/workspace.ts';
import { closePage, usePage } from './page.ts';
import { readStored, store } from './storage.ts';

/** Marks a workspace with its entry's address. Edits keep it, and opening or saving a workspace drops it. */
const ENTRY = Symbol('entry');

type Marked = Workspace & { readonly [ENTRY]?: string };

interface Excursion {
  /** The address of the entry that the playground holds. */
  readonly entry?: string;
  readonly isEdited?: boolean;
  /** The query that was last typed in each entry. */
  readonly queries: Readonly<Record<string, string>>;
}

const EXCURSION_KEY = 'rowex.excursion';
const OWN_KEY = 'rowex.excursion.own';
/** Longer work does not fit the tab's storage. After a reload, the recent list is the way back to it. */
const MOST_STORED_CHARACTERS = 1_000_000;

/** `own` is the user's work from before the excursion. */
export const useExcursion = create<Excursion & { readonly own?: Workspace }>(() => ({ queries: {} }));

/** Settles once it is known whether the page was reloaded during an excursion. */
let resumed: Promise<void> | undefined;

export function resumeExcursion(): Promise<void> {
  return (resumed ??= whenRestored().then(() => {
    const stored = readStored('sessionStorage', EXCURSION_KEY) as Excursion | null;
    const { entry, isEdited, queries = {} } = stored ?? {};
    useExcursion.setState({ queries });
    if (entry && queries[entry] === useWorkspace.getState().query) {
      const own = (readStored('sessionStorage', OWN_KEY) as Workspace | null) ?? undefined;
      useWorkspace.setState({ [ENTRY]: entry } as Marked);
      useExcursion.setState({ entry, isEdited, own });
    }
    useWorkspace.subscribe(follow);
  }));
}

function follow(now: Marked, before: Marked): void {
  const entry = now[ENTRY];
  if (!entry && !before[ENTRY]) return;
  const last = useExcursion.getState();
  const hasChanged = now.query !== before.query || now.tables !== before.tables;
  const excursion = {
    entry,
    isEdited: entry === before[ENTRY] && (last.isEdited || hasChanged),
    queries: entry ? { ...last.queries, [entry]: now.query } : last.queries,
  };
  useExcursion.setState(excursion);
  store('sessionStorage', EXCURSION_KEY, excursion);
  if (entry) return;
  holdOwn(undefined);
  const { page } = usePage.getState();
  if (page?.name && page.section !== 'reference') closePage();
}

function holdOwn(own: Workspace | undefined): void {
  const length = own?.tables.reduce((sum, { text }) => sum + text.length, own.query.length) ?? 0;
  useExcursion.setState({ own });
  store('sessionStorage', OWN_KEY, length <= MOST_STORED_CHARACTERS ? own : undefined);
}

function isOwnWork({ query, tables }: Workspace): boolean {
  const { entry, isEdited = false, own } = useExcursion.getState();
  // People start their work from an example, but trying one out must not displace what they came with.
  if (entry) return isEdited && !own && !entry.startsWith('#lesson');
  return query !== FIRST_VISIT.query || !hasFirstData({ tables });
}

export function hasFirstData({ tables }: Pick<Workspace, 'tables'>): boolean {
  return tables.length === 1 && tables[0].text === FIRST_VISIT.tables[0].text;
}

export function openEntry(address: string, workspace: Workspace): void {
  const { [ENTRY]: _, ...shown }: Marked = useWorkspace.getState();
  if (isOwnWork(shown)) holdOwn(shown);
  openWorkspace({ ...workspace, [ENTRY]: address } as Marked);
  useExcursion.setState({ isEdited: false });
}

export function returnToOwnWork(): void {
  openWorkspace(useExcursion.getState().own!, 'user');
  closePage();
}
