import type { Span } from '../../engine/span.ts';
import { useEditorMarks } from '../state/editor-marks.ts';
import { rangeOf, type Editor, type Model } from './monaco.ts';

/** Lights up the current step, and the place that another pane points at. Returns the way to stop. */
export function showMarks(editor: Editor, model: Model): () => void {
  const decorations = editor.createDecorationsCollection();
  const isCurrent = (mark?: { readonly sql: string }): boolean => mark?.sql === model.getValue();
  const paint = (): void => {
    const { step, pointed } = useEditorMarks.getState();
    const marks: [Span | undefined, string][] = [
      [isCurrent(step) ? step?.element : undefined, 'sql-step'],
      [isCurrent(step) ? step?.condition : undefined, 'sql-step'],
      [isCurrent(pointed) ? pointed?.span : undefined, 'sql-pointed'],
    ];
    decorations.set(
      marks.flatMap(([span, className]) =>
        span ? [{ range: rangeOf(model, span), options: { className } }] : [],
      ),
    );
  };
  const reveal = (span: Span | undefined): void => span && editor.revealRange(rangeOf(model, span));

  paint();
  editor.onDidChangeModelContent(paint);
  return useEditorMarks.subscribe(({ step, pointed }, before) => {
    paint();
    if (pointed !== before.pointed && isCurrent(pointed)) reveal(pointed?.span);
    // A step comes anew after each edit, and must not scroll away from where the user types.
    else if (step !== before.step && isCurrent(step) && !editor.hasTextFocus()) {
      reveal(step?.condition);
      reveal(step?.element);
    }
  });
}
