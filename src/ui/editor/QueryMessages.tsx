import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { referenceAddress } from '../../content/reference/entry.ts';
import { placeOf } from '../../engine/span.ts';
import { IconButton } from '../common/controls.tsx';
import { Message, Prose } from '../common/Message.tsx';
import { useAnswer } from '../state/engine.ts';
import { useOutcome, type Outcome } from '../state/outcome.ts';
import { rerunWithMoreBudget } from '../state/runner.ts';
import { undoTableChange, useActiveTable } from '../state/tables.ts';
import { editQuery, keepSnapshot, setQuery, useWorkspace } from '../state/workspace.ts';
import { useShownName } from '../data/TableTabs.tsx';
import { LONGEST_READ } from './colours.ts';
import type { EditorHandle } from './QueryEditor.tsx';

/** A word from the editor, which lasts until the next change. */
export interface Note {
  readonly text: string;
  /** The text that was pasted here and went to the data pane. */
  readonly pasted?: string;
}

interface QueryMessagesProps {
  readonly problem: Outcome['problem'];
  /** Whether a table has changed since the query last did. */
  readonly isDataNewer: boolean;
  readonly note?: Note;
  readonly editor?: EditorHandle;
  readonly onDismiss: () => void;
}

export default function QueryMessages({
  problem,
  isDataNewer,
  note,
  editor,
  onDismiss,
}: QueryMessagesProps): ReactNode {
  const isBlank = problem?.sql.trim() === '';
  const wantsStarter = isBlank || (isDataNewer && problem?.code === 'UNKNOWN_COLUMN');
  const pasteHere = (text: string): void => {
    undoTableChange();
    editor?.insert(text);
  };
  return (
    <div className="query-messages">
      {note && (
        <Message tone="note" text={note.text}>
          {note.pasted !== undefined && (
            <button className="button" onClick={() => pasteHere(note.pasted!)}>
              Paste it here instead
            </button>
          )}
          <IconButton icon={X} label="Dismiss the note" onClick={onDismiss} />
        </Message>
      )}
      {problem && (
        <Message tone="error" text={problem.message}>
          {wantsStarter && <StarterButton />}
          {problem.code === 'WORK_BUDGET' && (
            <button className="button" onClick={rerunWithMoreBudget}>
              Allow ten times the work
            </button>
          )}
          {!isBlank && <Remedies problem={problem} editor={editor} />}
        </Message>
      )}
    </div>
  );
}

function StarterButton(): ReactNode {
  const table = useActiveTable();
  const name = useShownName(table);
  const dialect = useWorkspace((workspace) => workspace.dialect);
  // A part of the question only so that it is asked again for each new table.
  const version = useOutcome(({ tables }) => tables[table.id]?.version);
  const question = { id: table.id, name, dialect, version };
  const { answer, isCurrent } = useAnswer('starterQuery', question);
  if (!answer || !isCurrent) return null;
  const start = (): void => {
    keepSnapshot();
    setQuery(answer);
  };
  return (
    <button className="button" title="Replaces the query. Undo brings it back." onClick={start}>
      Start a query for this table
    </button>
  );
}

function Remedies({
  problem,
  editor,
}: {
  readonly problem: NonNullable<Outcome['problem']>;
  readonly editor?: EditorHandle;
}): ReactNode {
  const { sql, ...plain } = problem;
  const dialect = useWorkspace((workspace) => workspace.dialect);
  const isAboutQuery = useWorkspace(({ query }) => query === sql);
  // The last help stays until the next comes, or the message would change height at each key.
  const { answer: help, isCurrent } = useAnswer(
    'problemHelp',
    sql.length > LONGEST_READ ? null : { sql, dialect, problem: plain },
  );
  return (
    <>
      {help?.fixes.map(({ title, edits }) => (
        <button
          key={title}
          className="button"
          onClick={() => isCurrent && isAboutQuery && editQuery(...edits)}
        >
          <Prose text={title} />
        </button>
      ))}
      <button className="button" onClick={() => editor?.goTo(problem.span)}>
        Line {placeOf(sql, problem.span.from).line}
      </button>
      {help?.topic && <a href={referenceAddress(help.topic.id)}>About {help.topic.title}</a>}
    </>
  );
}
