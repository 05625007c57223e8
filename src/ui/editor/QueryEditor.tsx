import { useEffect, useRef, type ClipboardEvent, type ReactNode } from 'react';
import type { Span } from '../../engine/span.ts';
import { looksLikeTable } from '../../formats/sniff.ts';
import { useTheme } from '../state/theme.ts';
import { useWorkspace } from '../state/workspace.ts';
import { decorate } from './decorate.ts';
import { formatQuery } from './format-query.ts';
import { provideHelp } from './help.ts';
import { showMarks } from './marks.ts';
import { LANGUAGE, monaco, rangeOf } from './monaco.ts';
import { showProblems } from './problems.ts';
import { syncText } from './sync.ts';

/** What the rest of the pane may ask of the editor. */
export interface EditorHandle {
  readonly undo: () => void;
  readonly redo: () => void;
  readonly goTo: (span: Span) => void;
  readonly format: () => void;
  /** Puts text in place of the selection. */
  readonly insert: (text: string) => void;
}

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  ariaLabel: 'Query',
  automaticLayout: true,
  fontFamily: "'JetBrains Mono Variable', ui-monospace, monospace",
  fontSize: 13.5,
  lineHeight: 22,
  // Room for the message that lies over the last lines, so that it never hides the caret.
  padding: { top: 10, bottom: 72 },
  cursorSurroundingLines: 3,
  lineNumbers: 'off',
  lineDecorationsWidth: 14,
  folding: false,
  minimap: { enabled: false },
  guides: { indentation: false },
  renderLineHighlight: 'none',
  overviewRulerLanes: 0,
  overviewRulerBorder: false,
  scrollBeyondLastLine: false,
  scrollbar: { useShadows: false, verticalScrollbarSize: 8, alwaysConsumeMouseWheel: false },
  wordWrap: 'on',
  wrappingIndent: 'indent',
  fixedOverflowWidgets: true,
  contextmenu: false,
  // Nothing is picked until the user picks it, so Enter still makes a new line.
  suggest: { selectionMode: 'never', showIcons: false },
  quickSuggestions: { other: 'on' },
  wordBasedSuggestions: 'off',
  acceptSuggestionOnCommitCharacter: false,
  autoClosingBrackets: 'never',
  // The bulb has no margin to sit in, and would cover the text.
  lightbulb: { enabled: monaco.editor.ShowLightbulbIconMode.Off },
  unicodeHighlight: { ambiguousCharacters: false },
};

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
    const model = monaco.editor.createModel(useWorkspace.getState().query, LANGUAGE);
    model.setEOL(monaco.editor.EndOfLineSequence.LF);
    model.updateOptions({
      tabSize: 2,
      bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
    });
    const editor = monaco.editor.create(host.current!, { ...OPTIONS, model });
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
      syncText(model),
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
      model.dispose();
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
