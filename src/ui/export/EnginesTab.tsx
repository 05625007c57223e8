import { useEffect, useState, type ReactNode } from 'react';
import { placeOf, type Span } from '../../engine/span.ts';
import type { EngineLine } from '../../workspace/export/engines.ts';
import { verdictText, type Finding, type Verdict } from '../../workspace/export/findings.ts';
import { Prose } from '../common/Message.tsx';
import { useEditorMarks } from '../state/editor-marks.ts';
import { useAnswer } from '../state/engine.ts';
import { useResult } from './use-result.ts';
import { VerdictMark } from './VerdictMark.tsx';

const AFTER_EXPORT: Partial<Record<Verdict, string>> = {
  runs: 'Export rewrites the query so that it gives these rows.',
  mayDiffer: 'Export rewrites the query so that it runs, and says what can still differ.',
  unknown: 'Export rewrites what is known to be in the way.',
  differs: 'Export rewrites the query so that it runs, but the rows still differ.',
};

function unpoint(): void {
  useEditorMarks.setState({ pointed: undefined });
}

export default function EnginesTab(): ReactNode {
  const { picture, isWorking } = useResult();
  const { answer: lines, isCurrent } = useAnswer('engineLines', picture ? { run: picture.run.id } : null);
  const [sql, setSql] = useState('');
  if (isCurrent && picture && picture.sql !== sql) setSql(picture.sql);
  useEffect(() => unpoint, []);
  if (!picture && !isWorking) {
    return <p className="engines aside">Once the query runs here, this tells where else it would.</p>;
  }
  if (!lines) return <p className="engines aside">Trying the query on each engine…</p>;
  return (
    <div className="engines" aria-busy={!isCurrent}>
      {/* The pane is often too low for all six lines. */}
      <div className="engines-glance" aria-hidden>
        {lines.map(({ title, verdict }) => (
          <VerdictMark key={title} verdict={verdict} text={title} />
        ))}
      </div>
      <ul aria-label="The query on other engines">
        {lines.map((line) => (
          <Line key={line.title} line={line} sql={sql} />
        ))}
      </ul>
      <p className="aside">
        Flink's line comes from running its dialect on this data, and the others from what their makers
        document. For Oracle, Snowflake and BigQuery, only the clause is checked, and not the functions or the
        SQL around it.
      </p>
    </div>
  );
}

function Line({ line, sql }: { readonly line: EngineLine; readonly sql: string }): ReactNode {
  const { title, verdict, isRun, findings, exported } = line;
  return (
    <li className="engine" data-engine={title}>
      <strong>{title}</strong> <VerdictMark verdict={verdict} text={verdictText(verdict, isRun)} />
      {findings.length > 0 && (
        <ul className="findings">
          {findings.map((finding) => (
            <PointingFinding key={finding.message} finding={finding} sql={sql} />
          ))}
          {exported && <li className="aside">{AFTER_EXPORT[exported]}</li>}
        </ul>
      )}
    </li>
  );
}

function PointingFinding({
  finding: { message, span },
  sql,
}: {
  readonly finding: Finding;
  readonly sql: string;
}): ReactNode {
  const point = (at: Span): void => useEditorMarks.setState({ pointed: { sql, span: at } });
  return (
    <li
      onPointerEnter={() => span && point(span)}
      onPointerLeave={({ pointerType }) => pointerType === 'mouse' && unpoint()}
    >
      <Prose text={message} />{' '}
      {span && (
        <button
          className="finding-place"
          title="Mark it in the query"
          onFocus={() => point(span)}
          onClick={() => point(span)}
          onBlur={unpoint}
        >
          line {placeOf(sql, span.from).line}
        </button>
      )}
    </li>
  );
}
