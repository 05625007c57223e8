import { useEffect, useRef, type ClipboardEvent, type ReactNode } from 'react';
import type { Span } from '../../engine/span.ts';
import { looksLikeTable } from '../../formats/sniff.ts';
import { useTheme } from '../state/theme.ts';
import { decorate } from './decorate.ts';
import { formatQuery } from './format-query.ts';
import { provideHelp } from './help.ts';
import { showMarks } from './marks.ts';
import { monaco, rangeOf } from './monaco.ts';
import { EDITOR_OPTIONS } from './options.ts';
import { showProblems } from './problems.ts';
import { queryModel } from './sync.ts';

/** What the rest of the pane may ask of the editor. */
export interface EditorHandle {
  readonly undo: () => void;
  readonly redo: () => void;
  readonly goTo: (span: Span) => void;
  readonly format: () => void;
  /** Puts text in place of the selection. */
  readonly insert: (text: string) => void;
}

/** It outlives the editor, so that undo survives a change of layout. */
const model = queryModel();

interface QueryEditorProps {
  readonly onReady: (handle: EditorHandle) => void;
  /** Takes a pasted table, which the editor then does not. */
  readonly onTable: (text: string) => void;
  readonly onNote: (text: string) => void;
}

export default function QueryEditor({ onReady, onTable, onNote }: QueryEditorProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const theme = useTheme();
  useEffect(() => monaco.editor.setTheme(theme), [theme]);

  useEffect(() => {
    const editor = monaco.editor.create(host.current!, { ...EDITOR_OPTIONS, ariaLabel: 'Query', model });
    // Tab indents, so Escape is the keyboard's way out.
    editor.addCommand(
      monaco.KeyCode.Escape,
      () => document.querySelector<HTMLElement>('[data-testid=data]')?.focus(),
      '!findWidgetVisible && !editorHasSelection && !editorHasMultipleSelections && !editorHoverVisible && !suggestWidgetVisible && !renameInputVisible && !codeActionMenuVisible',
    );
    const format = (): void => void formatQuery(editor, model, onNote);
    editor.addCommand(monaco.KeyMod.Shift | monaco.KeyMod.Alt | monaco.KeyCode.KeyF, format);
    void document.fonts.ready.then(() => monaco.editor.remeasureFonts());
    const subscriptions = [
      showProblems(model),
      decorate(editor, model),
      showMarks(editor, model),
      provideHelp(editor, onNote),
    ];
    onReady({
      undo: () => void model.undo(),
      redo: () => void model.redo(),
      format,
      insert: (text) => {
        editor.pushUndoStop();
        editor.executeEdits(null, [{ range: editor.getSelection()!, text, forceMoveMarkers: true }]);
        editor.pushUndoStop();
        editor.focus();
      },
      goTo: (span) => {
        editor.setSelection(rangeOf(model, span));
        editor.revealRangeInCenterIfOutsideViewport(rangeOf(model, span));
        editor.focus();
      },
    });
    return () => {
      for (const unsubscribe of subscriptions) unsubscribe();
      editor.dispose();
    };
  }, [onReady, onNote]);

  const divertTable = (event: ClipboardEvent): void => {
    const text = event.clipboardData.getData('text/plain');
    if ((event.target as Element).closest('.find-widget, .rename-box') || !looksLikeTable(text)) return;
    event.preventDefault();
    event.stopPropagation();
    onTable(text);
  };
  return <div ref={host} className="editor" onPasteCapture={divertTable} />;
}
