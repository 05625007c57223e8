import { Redo2, Undo2 } from 'lucide-react';
import { Suspense, lazy, useEffect, useState, type ReactNode } from 'react';
import { placeOf } from '../../engine/span.ts';
import { IconButton } from '../common/controls.tsx';
import { Message } from '../common/Message.tsx';
import { Panel } from '../common/Panel.tsx';
import { useOutcome } from '../state/outcome.ts';
import { rerunWithMoreBudget } from '../state/runner.ts';
import type { EditorHandle } from './QueryEditor.tsx';
import { QueryPreview } from './QueryPreview.tsx';
import './editor.css';

/** Monaco is most of the page's weight, so the first result goes ahead of it, unless that takes long. */
const QueryEditor = lazy(async () => {
  await new Promise<void>((resolve) => {
    setTimeout(resolve, 1000);
    useOutcome.subscribe(({ activity }) => activity !== 'working' && setTimeout(resolve, 50));
  });
  return import('./QueryEditor.tsx');
});

export function QueryPane(): ReactNode {
  const [editor, setEditor] = useState<EditorHandle>();
  const problem = useOutcome((outcome) => outcome.problem);
  useUndoFromOtherPanes(editor);

  const header = (
    <>
      <h2>Query</h2>
      <span className="spacer" />
      <span className="aside when-idle">runs as you type</span>
      <span className="aside when-typing">Esc leaves the editor</span>
      <span className="button-row">
        <IconButton icon={Undo2} label="Undo in the query" onClick={editor?.undo} />
        <IconButton icon={Redo2} label="Redo in the query" onClick={editor?.redo} />
      </span>
    </>
  );
  return (
    <Panel label="SQL" header={header} className="query-pane">
      <div className="panel-body">
        <Suspense fallback={<QueryPreview />}>
          <QueryEditor onReady={setEditor} />
        </Suspense>
        {problem && (
          <Message tone="error" text={problem.message}>
            {problem.code === 'WORK_BUDGET' && (
              <button className="button" onClick={rerunWithMoreBudget}>
                Allow ten times the work
              </button>
            )}
            <button className="button" onClick={() => editor?.goTo(problem.span)}>
              Line {placeOf(problem.sql, problem.span.from).line}
            </button>
          </Message>
        )}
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
