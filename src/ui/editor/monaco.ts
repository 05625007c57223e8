// The only module that knows Monaco's paths. It is loaded after the first result is on the screen.
import * as monaco from 'monaco-editor/editor';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/codeAction/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/rename/register';
import 'monaco-editor/features/toggleTabFocusMode/register';
import 'monaco-editor/features/wordOperations/register';
// `features/suggest/register` shows no list.
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import type { Edit, Span } from '../../engine/span.ts';

export { monaco };

export type Editor = monaco.editor.IStandaloneCodeEditor;
export type Model = monaco.editor.ITextModel;

export const LANGUAGE = 'row-pattern-sql';

// Left to itself Monaco makes a worker from a blob, which the content security policy forbids.
self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

monaco.languages.register({ id: LANGUAGE });
monaco.languages.setLanguageConfiguration(LANGUAGE, {
  comments: { lineComment: '--', blockComment: ['/*', '*/'] },
  brackets: [['(', ')']],
});

// Monaco takes no CSS variables, so these repeat a few values of `theme.css`.
const THEMES = {
  light: {
    base: 'vs',
    background: '#ffffff',
    raised: '#ffffff',
    picked: '#e4eafa',
    text: '#1b2130',
    accent: '#2a4db5',
  },
  dark: {
    base: 'vs-dark',
    background: '#191c22',
    raised: '#252932',
    picked: '#2c3650',
    text: '#e4e7ee',
    accent: '#8eaaff',
  },
} as const;

for (const [name, { base, background, raised, picked, text, accent }] of Object.entries(THEMES)) {
  const colors = {
    'editor.background': background,
    'editorBracketMatch.background': '#8892a433',
    'editorBracketMatch.border': '#00000000',
    focusBorder: '#00000000',
    'list.activeSelectionBackground': picked,
    'list.activeSelectionForeground': text,
    'list.activeSelectionIconForeground': text,
    'list.focusHighlightForeground': text,
    'editorSuggestWidget.selectedBackground': picked,
    'editorSuggestWidget.selectedForeground': text,
    'editorSuggestWidget.selectedIconForeground': text,
    'editorWidget.background': raised,
    'editor.selectionBackground': picked,
    'editor.inactiveSelectionBackground': picked,
    'list.highlightForeground': accent,
    'textLink.foreground': accent,
  };
  monaco.editor.defineTheme(name, { base, inherit: true, rules: [], colors });
}

export function modelOf(text: string): Model {
  const model = monaco.editor.createModel(text, LANGUAGE);
  model.setEOL(monaco.editor.EndOfLineSequence.LF);
  model.updateOptions({
    tabSize: 2,
    bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
  });
  return model;
}

export function rangeOf(model: Model, { from, to }: Span): monaco.Range {
  return monaco.Range.fromPositions(model.getPositionAt(from), model.getPositionAt(to));
}

export function workspaceEditOf(model: Model, edits: readonly Edit[]): monaco.languages.WorkspaceEdit {
  return {
    edits: edits.map(({ span, text }) => ({
      resource: model.uri,
      versionId: model.getVersionId(),
      textEdit: { range: rangeOf(model, span), text },
    })),
  };
}
