import { useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { WorkspaceTable } from '../../workspace/workspace.ts';
import { useOutcome } from '../state/outcome.ts';
import { changeTable, freeName, showTable } from '../state/tables.ts';
import { useWorkspace } from '../state/workspace.ts';

/** A lone table goes by the name that the query gives it. */
export function useShownName(table: WorkspaceTable): string {
  const isLone = useWorkspace(({ tables }) => tables.every(({ id, text }) => id === table.id || text === ''));
  return useOutcome(({ borrowedName }) => (isLone ? borrowedName : undefined)) ?? table.name;
}

interface TableTabsProps {
  readonly active: WorkspaceTable;
  readonly isRenaming: boolean;
  readonly setRenaming: (isRenaming: boolean) => void;
}

export function TableTabs({ active, isRenaming, setRenaming }: TableTabsProps): ReactNode {
  const tables = useWorkspace((workspace) => workspace.tables);
  const name = useShownName(active);
  return tables.map((table) => {
    if (table.id !== active.id) {
      return (
        <button key={table.id} className="quiet-button" onClick={() => showTable(table.id)}>
          {table.name}
        </button>
      );
    }
    if (isRenaming)
      return <NameField key={table.id} table={table} name={name} onDone={() => setRenaming(false)} />;
    return (
      <h2 key={table.id} className="clipped table-name">
        {name}
      </h2>
    );
  });
}

function NameField({
  table,
  name,
  onDone,
}: {
  readonly table: WorkspaceTable;
  readonly name: string;
  readonly onDone: () => void;
}): ReactNode {
  const [draft, setDraft] = useState(name);
  const save = (): void => {
    if (draft.trim() !== '' && draft !== table.name)
      changeTable(table.id, { name: freeName(draft.trim(), table.id) });
    onDone();
  };
  return (
    <input
      ref={focusSoon}
      className="field"
      aria-label="Name of the table"
      size={14}
      value={draft}
      onChange={({ target }) => setDraft(target.value)}
      onBlur={save}
      onKeyDown={({ key, currentTarget }) => {
        if (key === 'Escape') flushSync(() => setDraft(''));
        if (key === 'Enter' || key === 'Escape') currentTarget.closest('section')?.focus();
      }}
    />
  );
}

/** Waits for the menu that opened the field to hand the focus back. */
function focusSoon(field: HTMLInputElement | null): void {
  setTimeout(() => field?.select(), 30);
}
