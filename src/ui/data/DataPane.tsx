import { Ellipsis, Undo2 } from 'lucide-react';
import { Suspense, lazy, useRef, useState, type DragEvent, type ReactNode } from 'react';
import { plural } from '../../engine/wording.ts';
import { FilePicker, IconButton, Menu, Switch } from '../common/controls.tsx';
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
import { useTableReport } from '../state/table-changes.ts';
import { useWorkspace } from '../state/workspace.ts';
import { DataGrid } from './DataGrid.tsx';
import { DataText } from './DataText.tsx';
import { replaceTable, takeIn } from './intake.ts';
import { ScriptTableGrid, useScriptTables } from './ScriptTables.tsx';
import { TableMessages } from './TableMessages.tsx';
import { TableTabs, useShownName } from './TableTabs.tsx';
import { usePaneKeys } from './use-pane-keys.ts';
import './data.css';

const ReadingBar = lazy(() => import('./ReadingBar.tsx'));

const MODES = [
  { value: 'table', label: 'Table' },
  { value: 'text', label: 'Text' },
] as const;

export function DataPane(): ReactNode {
  const table = useActiveTable();
  const created = useScriptTables(table);
  const shownName = useShownName(table);
  const isLone = useWorkspace(({ tables }) => tables.length === 1);
  const loaded = useOutcome(({ tables }) => tables[table.id]);
  const canUndo = useTableHistory(({ past }) => past.length > 0);
  const [wantedMode, setMode] = useState<'table' | 'text'>('table');
  const [isRenaming, setRenaming] = useState(false);
  const [isDropping, setDropping] = useState(false);
  const [isReadingOpen, setReadingOpen] = useState(false);
  const hasFailed = useTableReport(({ report }) => report?.tone === 'error');
  const pane = useRef<HTMLElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const status = loaded?.status;
  // Text that is no table yet is shown as text, where it can be mended.
  const mode = status && status.kind !== 'read' ? 'text' : wantedMode;

  const take = (data: DataTransfer): void => {
    const [row, column] =
      pane.current
        ?.querySelector<HTMLElement>('table:focus [data-cell]')
        ?.dataset.cell?.split(' ')
        .map(Number) ?? [];
    takeIn(table, data.getData('text/plain'), data.files[0], row === undefined ? undefined : { row, column });
  };
  const onDrop = (event: DragEvent): void => {
    setDropping(false);
    if (event.target instanceof HTMLTextAreaElement && event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    take(event.dataTransfer);
  };
  usePaneKeys(pane, take);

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
  const controls = (
    <>
      <span className="aside filler">
        {status?.kind === 'read' && (
          <button
            className="quiet-button reading-toggle"
            aria-expanded={isReadingOpen}
            title="See and correct how it was read"
            onClick={() => setReadingOpen(!isReadingOpen)}
          >
            <span className="clipped">
              {plural(status.shape.rowCount, 'row')} · read as {status.form}
            </span>
          </button>
        )}
      </span>
      <Switch label="Show the data as" options={MODES} value={mode} onChange={setMode} />
      <span className="button-row">
        <IconButton icon={Undo2} label="Undo in the data" disabled={!canUndo} onClick={undoTableChange} />
        <Menu groups={menu}>
          <IconButton icon={Ellipsis} label="More for this table" />
        </Menu>
      </span>
      <FilePicker ref={picker} onPick={(file) => takeIn(table, undefined, file)} />
    </>
  );
  const header = (
    <>
      <TableTabs active={table} created={created} isRenaming={isRenaming} setRenaming={setRenaming} />
      {created.shown ? (
        <span className="aside filler clipped">
          {plural(created.shown.shape.rowCount, 'row')} · change them in the script
        </span>
      ) : (
        controls
      )}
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
      {created.shown ? (
        <div className="panel-body">
          <ScriptTableGrid key={created.shown.name} {...created.shown} />
        </div>
      ) : (
        <div className="panel-body">
          <Suspense>
            {(isReadingOpen || status?.kind === 'unreadable' || hasFailed) && (
              <ReadingBar table={table} settled={status?.kind === 'read' ? status.settled : undefined} />
            )}
          </Suspense>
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
          <TableMessages table={table} status={status} />
        </div>
      )}
    </Panel>
  );
}
