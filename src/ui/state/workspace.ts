import { create } from 'zustand';
import { FIRST_VISIT } from '../../content/first-visit.ts';
import { applyEdit, type Edit } from '../../engine/span.ts';
import type { Workspace } from '../../workspace/workspace.ts';

export const useWorkspace = create<Workspace>(() => FIRST_VISIT);

/** The editor keeps line ends as `\n`, and spans must agree with it. */
export function setQuery(query: string): void {
  useWorkspace.setState({ query: query.replace(/\r\n?/g, '\n') });
}

/** The edits must not overlap. Together they are one step to undo. */
export function editQuery(...edits: readonly Edit[]): void {
  setQuery(
    edits.toSorted((a, b) => b.span.from - a.span.from).reduce(applyEdit, useWorkspace.getState().query),
  );
}

/** Puts another document in place of the current one. */
export function openWorkspace(workspace: Workspace): void {
  useWorkspace.setState(workspace, true);
}

/** Puts the work as it stands in the recent list, before something overwrites a part of it. */
export function keepSnapshot(): void {
  keeper.keep?.(useWorkspace.getState());
}

/** Settles once the last visit's work is back, or is known not to come. */
export function whenRestored(): Promise<void> {
  return keeper.restored;
}

/** Filled in at start-up by what saves the work. */
export const keeper: { keep?: (workspace: Workspace) => void; restored: Promise<void> } = {
  restored: Promise.resolve(),
};
