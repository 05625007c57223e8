import { Redo2, Undo2, WandSparkles } from 'lucide-react';
import { Suspense, lazy, useCallback, useEffect, useState, type ReactNode } from 'react';
import { splitTableAndQuery } from '../../formats/sniff.ts';
import { IconButton } from '../common/controls.tsx';
import { later } from '../common/later.ts';
import { Panel } from '../common/Panel.tsx';
import { replaceTable } from '../data/intake.ts';
import { useOutcome } from '../state/outcome.ts';
import { useActiveTable } from '../state/tables.ts';
import { setQuery, useWorkspace } from '../state/workspace.ts';
import type { EditorHandle } from './QueryEditor.tsx';
import type { Note } from './QueryMessages.tsx';
import { QueryPreview } from './QueryPreview.tsx';
import './editor.css';

/** Monaco is most of the page's weight, so the first result goes ahead of it, unless that takes long. */
const QueryEditor = later(async () => {
  const [editor] = await Promise.all([import('./QueryEditor.tsx'), import('./QueryMessages.tsx')]);
  return editor.default;
});

const QueryMessages = lazy(() => import('./QueryMessages.tsx'));

export function QueryPane(): ReactNode {
  const [editor, setEditor] = useState<EditorHandle>();
  const problem = useOutcome((outcome) => outcome.problem);
  const table = useActiveTable();
  const [note, setNote] = useState<Note>();
  const [isDataNewer, setDataNewer] = useState(false);
  useUndoFromOtherPanes(editor);
  useEffect(
    () =>
      useWorkspace.subscribe((now, before) => {
        if (now.query === before.query && now.tables === before.tables) return;
        setNote(undefined);
        setDataNewer(now.query === before.query);
      }),
    [],
  );
  const tell = useCallback((text: string) => setNote({ text }), []);
  const takeTable = (pasted: string): void => {
    const both = splitTableAndQuery(pasted);
    replaceTable(table, both?.table ?? pasted);
    if (both) setQuery(both.query);
    setNote({ text: 'That table went to the data pane.', pasted });
  };

  const header = (
    <>
      <h2>Query</h2>
      <span className="spacer" />
      <span className="aside when-idle">runs as you type</span>
      <span className="aside when-typing">Esc leaves the editor</span>
      <span className="button-row">
        <IconButton
          icon={WandSparkles}
          label="Format the query"
          title="Format the query (Shift+Alt+F)"
          onClick={editor?.format}
        />
        <IconButton icon={Undo2} label="Undo in the query" onClick={editor?.undo} />
        <IconButton icon={Redo2} label="Redo in the query" onClick={editor?.redo} />
      </span>
    </>
  );
  return (
    <Panel label="SQL" header={header} className="query-pane">
      <div className="panel-body">
        <Suspense fallback={<QueryPreview />}>
          <QueryEditor onReady={setEditor} onTable={takeTable} onNote={tell} />
        </Suspense>
        <Suspense>
          {(problem ?? note) && (
            <QueryMessages
              problem={problem}
              isDataNewer={isDataNewer}
              note={note}
              editor={editor}
              onDismiss={() => setNote(undefined)}
            />
          )}
        </Suspense>
      </div>
    </Panel>
  );
}

/** A click on a lane edits the query, so the undo key must work from there too. */
function useUndoFromOtherPanes(editor: EditorHandle | undefined): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const hasOwnUndo = (event.target as Element).closest('.editor, input, textarea, [data-testid=data]');
      if (hasOwnUndo || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 'z') return;
      event.preventDefault();
      if (event.shiftKey) editor?.redo();
      else editor?.undo();
    };
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, [editor]);
}
