import { create } from 'zustand';
import type { WorkspaceTable } from '../../workspace/workspace.ts';
import { useWorkspace } from './workspace.ts';

type Tables = readonly WorkspaceTable[];

interface TableHistory {
  /** The table that the data pane shows. The first, if this one is gone. */
  readonly activeId?: number;
  readonly past: readonly Tables[];
  /** Changes of one kind that follow each other, such as key presses, are undone together. */
  readonly lastKind?: string;
}

const MOST_UNDO_STEPS = 30;
const MOST_UNDO_CHARACTERS = 300_000_000;

export const useTableHistory = create<TableHistory>(() => ({ past: [] }));

export function useActiveTable(): WorkspaceTable {
  const activeId = useTableHistory((history) => history.activeId);
  return useWorkspace(({ tables }) => tables.find(({ id }) => id === activeId) ?? tables[0]);
}

export function showTable(activeId: number): void {
  useTableHistory.setState({ activeId });
}

function setTables(tables: Tables, kind?: string): void {
  const { past, lastKind } = useTableHistory.getState();
  if (kind === undefined || kind !== lastKind) {
    const before = useWorkspace.getState().tables;
    const characters = before.reduce((sum, { text }) => sum + text.length, 1);
    const steps = Math.max(1, Math.min(MOST_UNDO_STEPS, Math.floor(MOST_UNDO_CHARACTERS / characters)));
    useTableHistory.setState({ past: [...past, before].slice(-steps), lastKind: kind });
  }
  useWorkspace.setState({ tables });
}

export function changeTable(id: number, change: Partial<Omit<WorkspaceTable, 'id'>>, kind?: string): void {
  const { tables } = useWorkspace.getState();
  setTables(
    tables.map((table) => (table.id === id ? { ...table, ...change } : table)),
    kind && `${kind} ${id}`,
  );
}

export function addTable(name = 'table', text = ''): void {
  const { tables } = useWorkspace.getState();
  const id = Math.max(0, ...tables.map((table) => table.id)) + 1;
  setTables([...tables, { id, name: freeName(name), text, options: {} }]);
  showTable(id);
}

export function removeTable(id: number): void {
  setTables(useWorkspace.getState().tables.filter((table) => table.id !== id));
}

/** The name, with a number added if another table has it. */
export function freeName(wanted: string, ownId?: number): string {
  const others = useWorkspace.getState().tables.filter(({ id }) => id !== ownId);
  const taken = new Set(others.map(({ name }) => name.toUpperCase()));
  let name = wanted === 'table' ? `table${others.length + 1}` : wanted;
  for (let number = 2; taken.has(name.toUpperCase()); number++) name = `${wanted}${number}`;
  return name;
}

export function undoTableChange(): void {
  const { past } = useTableHistory.getState();
  if (past.length === 0) return;
  useTableHistory.setState({ past: past.slice(0, -1), lastKind: undefined });
  useWorkspace.setState({ tables: past[past.length - 1] });
}
