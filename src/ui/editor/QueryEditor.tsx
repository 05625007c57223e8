import { useEffect, useRef, type ReactNode } from 'react';
import type { Span } from '../../engine/span.ts';
import { useTheme } from '../state/theme.ts';
import { useWorkspace } from '../state/workspace.ts';
import { decorate } from './decorate.ts';
import { showMarks } from './marks.ts';
import { LANGUAGE, monaco, rangeOf } from './monaco.ts';
import { showProblems } from './problems.ts';
import { syncText } from './sync.ts';

/** What the rest of the pane may ask of the editor. */
export interface EditorHandle {
  readonly undo: () => void;
  readonly redo: () => void;
  readonly goTo: (span: Span) => void;
}

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  ariaLabel: 'Query',
  automaticLayout: true,
  fontFamily: "'JetBrains Mono Variable', ui-monospace, monospace",
  fontSize: 13.5,
  lineHeight: 22,
  padding: { top: 10, bottom: 44 },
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
  // The bulb has no margin to sit in, and would cover the text.
  lightbulb: { enabled: monaco.editor.ShowLightbulbIconMode.Off },
  unicodeHighlight: { ambiguousCharacters: false },
};

export default function QueryEditor({
  onReady,
}: {
  readonly onReady: (handle: EditorHandle) => void;
}): ReactNode {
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
      '!findWidgetVisible && !editorHasSelection && !editorHasMultipleSelections && !editorHoverVisible',
    );
    void document.fonts.ready.then(() => monaco.editor.remeasureFonts());
    const subscriptions = [
      syncText(model),
      showProblems(model),
      decorate(editor, model),
      showMarks(editor, model),
    ];
    onReady({
      undo: () => void model.undo(),
      redo: () => void model.redo(),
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
  }, [onReady]);

  return <div ref={host} className="editor" />;
}
