import type { ReactNode } from 'react';
import { mergeOptions, type Choice } from '../../formats/options.ts';
import type { TableStatus } from '../../worker/table-service.ts';
import type { WorkspaceTable } from '../../workspace/workspace.ts';
import { Message } from '../common/Message.tsx';
import { useTableReport } from '../state/table-changes.ts';
import { changeTable } from '../state/tables.ts';

/** What there is to say about how a table was read, with a button for each other way to read it. */
export function TableMessages({
  table,
  status,
}: {
  readonly table: WorkspaceTable;
  readonly status?: TableStatus;
}): ReactNode {
  const { report } = useTableReport();
  const buttons = (choices: readonly Choice[]): ReactNode =>
    choices.map(({ label, options }) => (
      <button
        key={label}
        className="button"
        onClick={() => changeTable(table.id, { options: mergeOptions(table.options, options) })}
      >
        {label}
      </button>
    ));
  return (
    <div className="messages">
      {report && <Message {...report} />}
      {status?.kind === 'unreadable' && (
        <Message tone="error" text={status.message}>
          {buttons(status.choices)}
        </Message>
      )}
      {status?.kind === 'read' && status.shape.rowCount === 0 && (
        <Message tone="note" text="The table has column names but no rows." />
      )}
      {status?.kind === 'read' &&
        status.notices.map(({ message, needsChoice, choices }) => (
          <Message key={message} tone={needsChoice ? 'warning' : 'note'} text={message}>
            {buttons(choices)}
          </Message>
        ))}
    </div>
  );
}
