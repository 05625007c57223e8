import { useEffect } from 'react';
import type { Advice, Fix } from '../../explain/advice/advice.ts';
import { useSettled } from '../common/later.ts';
import { useEditorMarks } from '../state/editor-marks.ts';
import { useAnswer } from '../state/engine.ts';
import { useOutcome } from '../state/outcome.ts';
import { editQuery, useWorkspace } from '../state/workspace.ts';

export interface Advised {
  readonly list: readonly Advice[];
  /** The query that the advice is about. Absent while newer advice is on its way. */
  readonly sql?: string;
}

const NONE: readonly Advice[] = [];

/** Asks for advice on each run, or on a refusal, and shows it in the editor too. */
export function useAdvice(): Advised {
  const picture = useOutcome(({ picture: shown, isCurrent }) => (isCurrent ? shown : undefined));
  const run = useSettled(picture?.run.id);
  const refusal = useOutcome(({ problem, isCurrent }) => (isCurrent ? undefined : problem));
  const onRun = useAnswer('advice', run === undefined ? null : { run });
  const onRefusal = useAnswer('adviceOnRefusal', refusal ? { sql: refusal.sql, problem: refusal } : null);
  const { answer: list = NONE, isCurrent } = refusal ? onRefusal : onRun;
  const sql = isCurrent ? (refusal ?? picture)?.sql : undefined;

  useEffect(() => {
    if (sql === undefined) return;
    const hints = list.map(({ span, title, message, isWarning, fixes }) => ({
      span,
      isWarning,
      message: `${title}. ${message}`,
      fixes: fixes.filter(({ edits }) => edits.length > 0),
    }));
    useEditorMarks.setState({ hints: { sql, list: hints } });
  }, [list, sql]);
  return { list, sql };
}

export function applyFix({ edits, delay }: Fix, sql: string | undefined): void {
  if (sql !== useWorkspace.getState().query) return;
  if (delay === undefined) editQuery(...edits);
  else useWorkspace.setState({ delay });
}
