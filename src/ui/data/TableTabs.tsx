import { useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { WorkspaceTable } from '../../workspace/workspace.ts';
import { useOutcome } from '../state/outcome.ts';
import { changeTable, freeName, showTable } from '../state/tables.ts';
import { useWorkspace } from '../state/workspace.ts';
import type { ScriptTables } from './ScriptTables.tsx';

/** A lone table goes by the name that the query gives it. */
export function useShownName(table: WorkspaceTable): string {
  const isLone = useWorkspace(({ tables }) => tables.every(({ id, text }) => id === table.id || text === ''));
  return useOutcome(({ borrowedName }) => (isLone ? borrowedName : undefined)) ?? table.name;
}

interface TableTabsProps {
  readonly active: WorkspaceTable;
  readonly created: ScriptTables;
  readonly isRenaming: boolean;
  readonly setRenaming: (isRenaming: boolean) => void;
}

export function TableTabs({ active, created, isRenaming, setRenaming }: TableTabsProps): ReactNode {
  const tables = useWorkspace((workspace) => workspace.tables);
  const activeName = useShownName(active);
  const showOwn = (id: number): void => {
    created.show(undefined);
    showTable(id);
  };
  return [
    ...created.all.map(({ name }) => (
      <Tab
        key={`created ${name}`}
        name={name}
        isShown={name === created.shown?.name}
        onShow={() => created.show(name)}
      />
    )),
    ...tables.map((table) => {
      const isActive = table.id === active.id;
      const name = isActive ? activeName : table.name;
      return isActive && isRenaming ? (
        <NameField key={table.id} table={table} name={name} onDone={() => setRenaming(false)} />
      ) : (
        <Tab
          key={table.id}
          name={name}
          isShown={isActive && !created.shown}
          onShow={() => showOwn(table.id)}
        />
      );
    }),
  ];
}

interface TabProps {
  readonly name: string;
  readonly isShown: boolean;
  readonly onShow: () => void;
}

function Tab({ name, isShown, onShow }: TabProps): ReactNode {
  return isShown ? (
    <h2 className="clipped table-name">{name}</h2>
  ) : (
    <button className="quiet-button" onClick={onShow}>
      {name}
    </button>
  );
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
