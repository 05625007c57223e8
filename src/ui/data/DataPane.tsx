import { Ellipsis, Undo2 } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useState, type DragEvent, type ReactNode } from 'react';
import { plural } from '../../engine/wording.ts';
import { mergeOptions, type Choice } from '../../formats/options.ts';
import { IconButton, Menu, Switch } from '../common/controls.tsx';
import { Message } from '../common/Message.tsx';
import { Panel } from '../common/Panel.tsx';
import { useOutcome } from '../state/outcome.ts';
import {
  addTable,
  changeTable,
  removeTable,
  undoTableChange,
  useActiveTable,
  useTableHistory,
} from '../state/tables.ts';
import { rewriteTable, useTableFault } from '../state/table-changes.ts';
import { useWorkspace } from '../state/workspace.ts';
import { DataGrid } from './DataGrid.tsx';
import { DataText } from './DataText.tsx';
import { openFile, replaceTable } from './intake.ts';
import { TableTabs, useShownName } from './TableTabs.tsx';
import './data.css';

const MODES = [
  { value: 'table', label: 'Table' },
  { value: 'text', label: 'Text' },
] as const;

export function DataPane(): ReactNode {
  const table = useActiveTable();
  const shownName = useShownName(table);
  const isLone = useWorkspace(({ tables }) => tables.length === 1);
  const loaded = useOutcome(({ tables }) => tables[table.id]);
  const canUndo = useTableHistory(({ past }) => past.length > 0);
  const [wantedMode, setMode] = useState<'table' | 'text'>('table');
  const [isRenaming, setRenaming] = useState(false);
  const [isDropping, setDropping] = useState(false);
  const { fault } = useTableFault();
  const pane = useRef<HTMLElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const status = loaded?.status;
  // Text that is no table yet is shown as text, where it can be mended.
  const mode = status && status.kind !== 'read' ? 'text' : wantedMode;

  const take = (data: Pick<DataTransfer, 'files'> & Partial<DataTransfer>): void => {
    const text = data.getData?.('text/plain');
    const [row, column] =
      pane.current
        ?.querySelector<HTMLElement>('table:focus [data-cell]')
        ?.dataset.cell?.split(' ')
        .map(Number) ?? [];
    useTableFault.setState({ fault: undefined });
    if (text && row !== undefined && !/[\t\r\n]/.test(text.trim()))
      rewriteTable(table.id, { kind: 'cell', row, column, value: text.trim() });
    else if (text) replaceTable(table, text);
    else if (data.files.length > 0)
      void openFile(table, data.files[0], isLone || table.text === '').then((message) =>
        useTableFault.setState({ fault: message }),
      );
  };
  const onDrop = (event: DragEvent): void => {
    setDropping(false);
    if (event.target instanceof HTMLTextAreaElement && event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    take(event.dataTransfer);
  };
  usePaneKeys(pane, take);

  const choices = (list: readonly Choice[]): ReactNode =>
    list.map(({ label, options }) => (
      <button
        key={label}
        className="button"
        onClick={() => changeTable(table.id, { options: mergeOptions(table.options, options) })}
      >
        {label}
      </button>
    ));
  const add = (): void => {
    // With a second table, the first no longer answers to any name.
    if (shownName !== table.name) changeTable(table.id, { name: shownName });
    addTable();
  };
  const menu = [
    [
      { label: 'Open a file…', onSelect: () => picker.current?.click() },
      { label: 'Rename', onSelect: () => setRenaming(true) },
      isLone
        ? { label: 'Clear', onSelect: () => replaceTable(table, '') }
        : { label: 'Remove', onSelect: () => removeTable(table.id) },
    ],
    [{ label: 'Add a table', onSelect: add }],
  ];
  const header = (
    <>
      <TableTabs active={table} isRenaming={isRenaming} setRenaming={setRenaming} />
      <span className="aside filler">
        {status?.kind === 'read' && `${plural(status.shape.rowCount, 'row')} · read as ${status.form}`}
      </span>
      <Switch label="Show the data as" options={MODES} value={mode} onChange={setMode} />
      <span className="button-row">
        <IconButton icon={Undo2} label="Undo in the data" disabled={!canUndo} onClick={undoTableChange} />
        <Menu groups={menu}>
          <IconButton icon={Ellipsis} label="More for this table" />
        </Menu>
      </span>
      <input
        ref={picker}
        type="file"
        hidden
        onClick={({ currentTarget }) => (currentTarget.value = '')}
        onChange={({ target }) => take({ files: target.files! })}
      />
    </>
  );

  return (
    <Panel
      ref={pane}
      label="Data"
      header={header}
      data-testid="data"
      className={`data-pane ${isDropping ? 'dropping' : ''}`}
      tabIndex={0}
      onDragOver={(event) => {
        event.preventDefault();
        setDropping(true);
      }}
      onDragLeave={() => setDropping(false)}
      onDrop={onDrop}
    >
      <div className="panel-body">
        {mode === 'text' && (
          <DataText
            key={table.id}
            table={table}
            faultyLine={status?.kind === 'unreadable' ? status.line : undefined}
            onType={() => setMode('text')}
          />
        )}
        {mode === 'table' && status?.kind === 'read' && (
          <DataGrid key={table.id} table={table} shape={status.shape} version={loaded!.version} />
        )}
        {fault && <Message tone="error" text={fault} />}
        {status?.kind === 'unreadable' && (
          <Message tone="error" text={status.message}>
            {choices(status.choices)}
          </Message>
        )}
        {status?.kind === 'read' && status.shape.rowCount === 0 && (
          <Message tone="note" text="The table has column names but no rows." />
        )}
        {status?.kind === 'read' &&
          status.notices.map((notice) => (
            <Message
              key={notice.message}
              tone={notice.needsChoice ? 'warning' : 'note'}
              text={notice.message}
            >
              {choices(notice.choices)}
            </Message>
          ))}
      </div>
    </Panel>
  );
}

/** Paste and undo, while the pane has the focus and no text field in it does. */
function usePaneKeys(
  pane: { readonly current: HTMLElement | null },
  take: (data: DataTransfer) => void,
): void {
  // A paste with no text field in focus is sent to the body, so the listener is on the document.
  const isForPane = ({ target }: Event): boolean => {
    const receiver = pane.current?.contains(target as Node) ? (target as Element) : document.activeElement;
    return !!pane.current?.contains(receiver) && !receiver?.matches('input, textarea');
  };
  const onPaste = useEffectEvent((event: ClipboardEvent) => {
    if (!isForPane(event) || !event.clipboardData) return;
    event.preventDefault();
    take(event.clipboardData);
  });
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!isForPane(event) || !(event.ctrlKey || event.metaKey) || event.key !== 'z') return;
    event.preventDefault();
    undoTableChange();
  });
  useEffect(() => {
    const listeners = new AbortController();
    document.addEventListener('paste', (event) => onPaste(event), listeners);
    document.addEventListener('keydown', (event) => onKeyDown(event), listeners);
    return () => listeners.abort();
  }, []);
}
