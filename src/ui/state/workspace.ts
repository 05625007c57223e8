import { create } from 'zustand';
import { FIRST_VISIT } from '../../content/first-visit.ts';
import { applyEdits, type Edit } from '../../engine/span.ts';
import type { Workspace } from '../../workspace/workspace.ts';

export const useWorkspace = create<Workspace>(() => FIRST_VISIT);

/** The editor keeps line ends as `\n`, and spans must agree with it. */
export function setQuery(query: string): void {
  useWorkspace.setState({ query: query.replace(/\r\n?/g, '\n') });
}

/** The edits must not overlap. Together they are one step to undo. */
export function editQuery(...edits: readonly Edit[]): void {
  setQuery(applyEdits(useWorkspace.getState().query, edits));
}

/** Rowex's own lessons and examples can be opened again, so they count as the user's work only once edited. */
export type Origin = 'shipped' | 'user';

/** What looks after the user's work. `share/start.ts` fills it in, before anything else runs. */
export const keeper = {
  restored: Promise.resolve(),
  snapshot: (): void => {},
  /** Called while the displaced workspace is still in the store. */
  makeWayFor: (_workspace: Workspace, _origin: Origin): void => {},
};

let openings = 0;

/** Changes whenever another document is opened, and not with edits. */
export function documentNumber(): number {
  return openings;
}

export function showDocument(workspace: Workspace): void {
  openings++;
  useWorkspace.setState(workspace, true);
}

/** Puts another document in place of the current one, which stays in the recent list. */
export function openWorkspace(workspace: Workspace, origin: Origin = 'shipped'): void {
  keeper.makeWayFor(workspace, origin);
  showDocument(workspace);
}

/** Puts the work as it stands in the recent list, before something overwrites a part of it. */
export function keepSnapshot(): void {
  keeper.snapshot();
}

/** Settles once the last visit's work is back, or is known not to come. */
export function whenRestored(): Promise<void> {
  return keeper.restored;
}
