import { useState, type ReactNode } from 'react';
import type { GridColumn, GridShape } from '../../explain/grid-rows.ts';
import type { WorkspaceTable } from '../../workspace/workspace.ts';
import { Select } from '../common/controls.tsx';
import { Grid } from '../grid/Grid.tsx';
import type { Cell } from '../grid/keys.ts';
import { rewriteTable } from '../state/table-changes.ts';
import { changeTable } from '../state/tables.ts';
import { CellEditor } from './CellEditor.tsx';
import { useTableRows } from './use-table-rows.ts';

interface DataGridProps {
  readonly table: WorkspaceTable;
  readonly shape: GridShape;
  readonly version: number;
}

export function DataGrid({ table, shape, version }: DataGridProps): ReactNode {
  const { scroll, page } = useTableRows(table.id, shape, version);
  const [edited, setEdited] = useState<Cell & { typed?: string }>();

  const write = (cell: Cell, value: string): void => rewriteTable(table.id, { kind: 'cell', ...cell, value });
  const finish = (cell: Cell, value: string | null): void => {
    setEdited(undefined);
    if (value !== null) write(cell, value);
  };
  const editor = edited && (
    <CellEditor
      label={`${shape.columns[edited.column]?.name} of row ${edited.row + 1}`}
      address={{ table: table.id, row: edited.row, column: edited.column }}
      shown={page?.rows[edited.row - page.from]?.cells[edited.column] ?? ''}
      typed={edited.typed}
      onDone={(value) => finish({ row: edited.row, column: edited.column }, value)}
    />
  );
  return (
    <Grid
      label="Rows of the table"
      pane="data"
      shape={shape}
      scroll={scroll}
      page={page}
      noteTitle="as"
      headerExtra={(column) => <TypeSelect table={table} column={column} />}
      onMoveRow={(from, to) => rewriteTable(table.id, { kind: 'move', from, to })}
      editing={{ cell: edited, editor, start: (cell, typed) => setEdited({ ...cell, typed }), write }}
    />
  );
}

const TYPE_NAMES = {
  text: 'VARCHAR',
  integer: 'INTEGER',
  bigint: 'BIGINT',
  decimal: 'DECIMAL',
  double: 'DOUBLE',
  boolean: 'BOOLEAN',
  date: 'DATE',
  time: 'TIME',
  timestamp: 'TIMESTAMP',
} as const;

function TypeSelect({
  table,
  column,
}: {
  readonly table: WorkspaceTable;
  readonly column: GridColumn;
}): ReactNode {
  const kinds = Object.keys(TYPE_NAMES);
  const options = (kinds.includes(column.kind) ? kinds : [column.kind, ...kinds]).map((kind) => ({
    value: kind,
    label: kind === 'null' ? 'empty' : kind,
  }));
  const setType = (kind: string): void => {
    const types = { ...table.options.types, [column.name]: TYPE_NAMES[kind as keyof typeof TYPE_NAMES] };
    changeTable(table.id, { options: { ...table.options, types } });
  };
  return <Select label={`Type of ${column.name}`} options={options} value={column.kind} onChange={setType} />;
}
