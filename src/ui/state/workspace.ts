import { create } from 'zustand';
import { FIRST_VISIT } from '../../content/first-visit.ts';
import { applyEdit, type Edit } from '../../engine/span.ts';
import type { Workspace } from '../../workspace/workspace.ts';

export const useWorkspace = create<Workspace>(() => FIRST_VISIT);

/** The editor keeps line ends as `\n`, and spans must agree with it. */
export function setQuery(query: string): void {
  useWorkspace.setState({ query: query.replace(/\r\n?/g, '\n') });
}

export function editQuery(edit: Edit): void {
  setQuery(applyEdit(useWorkspace.getState().query, edit));
}

/** Puts another document in place of the current one. */
export function openWorkspace(workspace: Workspace): void {
  useWorkspace.setState(workspace, true);
}
