import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import type { Problem } from '../../worker/run-service.ts';
import { useWorkspace } from '../state/workspace.ts';
import { classOf, highlightsOf } from './colours.ts';
import { modelOf, monaco, rangeOf, type Model } from './monaco.ts';
import { EDITOR_OPTIONS } from './options.ts';

interface SecondEditorProps {
  readonly text: string;
  readonly problem?: Problem;
  readonly onChange: (text: string) => void;
}

/** The right side of a comparison, where that is a query of its own. */
export default function SecondEditor({ text, problem, onChange }: SecondEditorProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const model = useRef<Model>(null);
  const [firstText] = useState(text);
  const report = useEffectEvent(onChange);

  useEffect(() => {
    const own = (model.current = modelOf(firstText));
    const editor = monaco.editor.create(host.current!, {
      ...EDITOR_OPTIONS,
      model: own,
      ariaLabel: 'SQL of the right side',
      tabFocusMode: true,
      padding: { top: 6, bottom: 6 },
    });
    const colours = editor.createDecorationsCollection();
    const paint = (): void => {
      colours.set(
        highlightsOf(own.getValue(), useWorkspace.getState().dialect).map((token) => ({
          range: rangeOf(own, token),
          options: { inlineClassName: classOf(token) },
        })),
      );
    };
    paint();
    own.onDidChangeContent(() => {
      paint();
      report(own.getValue());
    });
    return () => {
      editor.dispose();
      own.dispose();
    };
  }, [firstText]);

  useEffect(() => {
    if (text !== model.current!.getValue()) model.current!.setValue(text);
  }, [text]);

  useEffect(() => {
    const markers = problem
      ? [
          {
            ...rangeOf(model.current!, problem.span).toJSON(),
            message: problem.message,
            severity: monaco.MarkerSeverity.Error,
          },
        ]
      : [];
    monaco.editor.setModelMarkers(model.current!, 'rowex', markers);
  }, [problem]);

  return <div ref={host} className="editor" />;
}
