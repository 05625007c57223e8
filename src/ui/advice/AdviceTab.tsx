import { Lightbulb, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Sentence } from '../common/Sentence.tsx';
import { useEditorMarks } from '../state/editor-marks.ts';
import { stageOf, useOutcome } from '../state/outcome.ts';
import { Tallies } from '../step/Tallies.tsx';
import { applyFix, type Advised } from './use-advice.ts';
import './advice.css';

export default function AdviceTab({ advised: { list, sql } }: { readonly advised: Advised }): ReactNode {
  const stage = stageOf(useOutcome(({ picture, problem }) => (problem ? undefined : picture)));
  return (
    <div className="advice">
      {list.length === 0 && (
        <p className="aside">{sql === undefined ? 'Looking…' : 'Nothing to point out.'}</p>
      )}
      <ul onPointerLeave={() => useEditorMarks.setState({ pointed: undefined })}>
        {list.map(({ code, title, message, isWarning, span, fixes }) => {
          const Icon = isWarning ? TriangleAlert : Lightbulb;
          return (
            <li
              key={`${code} ${span.from}`}
              className="advice-item"
              onPointerEnter={() => sql !== undefined && useEditorMarks.setState({ pointed: { sql, span } })}
            >
              <Icon size={15} aria-label={isWarning ? 'Warning' : 'Note'} />
              <p>
                <strong>
                  <Sentence text={title} />.
                </strong>{' '}
                <Sentence text={message} />
              </p>
              <div className="fixes">
                {fixes.map((fix) => (
                  <button key={fix.title} className="button" onClick={() => applyFix(fix, sql)}>
                    <span className="clipped">{fix.title}</span>
                  </button>
                ))}
              </div>
            </li>
          );
        })}
      </ul>
      {stage && <Tallies stage={stage} />}
    </div>
  );
}
