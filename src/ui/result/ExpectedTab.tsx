import type { ReactNode } from 'react';
import { plural } from '../../engine/wording.ts';
import type { Surplus } from '../../explain/compare/expectation.ts';
import type { ReadOptions } from '../../formats/options.ts';
import { Prose } from '../common/Message.tsx';
import { engine } from '../state/engine.ts';
import { keepSnapshot, useWorkspace } from '../state/workspace.ts';
import type { Answer } from '../../worker/questions.ts';
import '../step/step.css';

/** A text area cannot lay out more than this quickly. */
const LONGEST_SHOWN = 200_000;

interface ExpectedTabProps {
  /** The run whose result can be pinned. */
  readonly run?: number;
  readonly expectation?: Answer<'expectation'>;
}

function replaceExpected(expected: string | undefined, expectedOptions?: ReadOptions): void {
  if (useWorkspace.getState().expected) keepSnapshot();
  useWorkspace.setState({ expected, expectedOptions });
}

/** The rows that the user wants, and how the result differs from them. */
export default function ExpectedTab({ run, expectation }: ExpectedTabProps): ReactNode {
  const expected = useWorkspace((workspace) => workspace.expected) ?? '';
  const pin = async (): Promise<void> => {
    const pinned = await engine.ask('pinnedResult', { run: run! });
    if (pinned) replaceExpected(pinned.text, pinned.options);
  };
  const isLong = expected.length > LONGEST_SHOWN;
  return (
    <div className="expected">
      <div>
        <textarea
          className="field"
          aria-label="Expected rows"
          placeholder="Paste the table that you want, with its header."
          wrap="off"
          spellCheck={false}
          readOnly={isLong}
          value={isLong ? `${expected.slice(0, 5000)}…` : expected}
          onChange={({ target }) =>
            useWorkspace.setState({ expected: target.value || undefined, expectedOptions: undefined })
          }
        />
        <div className="button-row">
          <button className="button" disabled={run === undefined} onClick={() => void pin()}>
            Pin today’s result
          </button>
          <button
            className="quiet-button"
            disabled={expected === ''}
            onClick={() => replaceExpected(undefined)}
          >
            Clear
          </button>
        </div>
      </div>
      <section className="plain-table" aria-label="Differences" aria-live="polite" tabIndex={0}>
        {!expectation ? (
          <p className="aside">Missing and extra rows show here as you type.</p>
        ) : expectation.problem !== undefined ? (
          <p className="truth-false">
            <Prose text={expectation.problem} />
          </p>
        ) : expectation.missing.count + expectation.extra.count === 0 ? (
          <p className="truth-true">✓ The result has exactly these rows.</p>
        ) : (
          <>
            <SurplusTable surplus={expectation.missing} kind="missing" />
            <SurplusTable surplus={expectation.extra} kind="extra" />
          </>
        )}
      </section>
    </div>
  );
}

function SurplusTable({
  surplus: { count, columns, rows },
  kind,
}: {
  readonly surplus: Surplus;
  readonly kind: 'missing' | 'extra';
}): ReactNode {
  if (count === 0) return null;
  return (
    <table>
      <thead>
        <tr>
          <th className="truth-false">
            {plural(count, `${kind} row`)}
            {count > rows.length && `, the first ${rows.length}`}
          </th>
          {columns.map((name, index) => (
            <th key={index}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            <td>{kind === 'missing' ? '−' : '+'}</td>
            {cells.map((cell, index) => (
              <td key={index}>{cell ?? 'NULL'}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
