// The only module that knows Monaco's paths. It is loaded after the first result is on the screen.
import * as monaco from 'monaco-editor/editor';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/codeAction/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/toggleTabFocusMode/register';
import 'monaco-editor/features/wordOperations/register';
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

for (const [name, base, background] of [
  ['light', 'vs', '#ffffff'],
  ['dark', 'vs-dark', '#191c22'],
] as const) {
  const colors = {
    'editor.background': background,
    'editorBracketMatch.background': '#8892a433',
    'editorBracketMatch.border': '#00000000',
    focusBorder: '#00000000',
  };
  monaco.editor.defineTheme(name, { base, inherit: true, rules: [], colors });
}

export function rangeOf(model: Model, { from, to }: Span): monaco.Range {
  return monaco.Range.fromPositions(model.getPositionAt(from), model.getPositionAt(to));
}

export function spanOf(model: Model, range: monaco.Range): Span {
  return { from: model.getOffsetAt(range.getStartPosition()), to: model.getOffsetAt(range.getEndPosition()) };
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
