import { STANDARD } from '../../engine/dialects/standard.ts';
import { parse } from '../../engine/syntax/parse.ts';
import { clausesIn, nodesIn } from '../../engine/syntax/walk.ts';
import type { Work } from '../../engine/work.ts';
import type { RunView } from '../../explain/run-view.ts';
import { draftOf } from './draft.ts';
import { featureFindings, type Vendor } from './features.ts';
import { ranked, verdictOf, type Finding, type Verdict } from './findings.ts';
import { onLeavingStream, onTies, prepare } from './prepare.ts';
import { TARGET_TITLES, type TargetName } from './targets/names.ts';
import { TARGETS } from './targets/registry.ts';
import { otherSkip } from './translate/clauses.ts';
import { tryOut } from './trial.ts';

/** What one engine makes of the query as it is written. */
export interface EngineLine {
  readonly title: string;
  readonly verdict: Verdict;
  /** Whether the verdict comes from running the engine's dialect on this data, and not from its manual. */
  readonly isRun: boolean;
  readonly findings: readonly Finding[];
  /** Set if the export for this engine does better than the query as it is written. */
  readonly exported?: Verdict;
}

const BY_MANUAL: readonly Vendor[] = ['Oracle', 'Snowflake', 'BigQuery'];

/** For a run that has a result. */
export function* engineLines(view: RunView): Work<EngineLine[]> {
  const lines: EngineLine[] = [];
  for (const name of ['flink', 'databricks', 'trino'] as const) lines.push(yield* targetLine(view, name));
  const { sql, options, script } = view;
  const { statements } = parse(sql);
  const ties = yield* onTies(view);
  const skip = otherSkip(options.dialect, STANDARD);
  const unskipped = clausesIn(statements).find((clause) => !clause.skip);
  for (const title of BY_MANUAL) {
    const findings = [
      ...clausesIn(statements).flatMap((clause) => featureFindings(clause, sql, title)),
      ...ties,
    ];
    // These three follow the standard, so another dialect's rows must be the standard's too.
    if (options.dialect !== STANDARD) {
      const trial = yield* tryOut(draftOf(sql), { ...options, dialect: STANDARD }, script.result!, title);
      findings.push(
        ...trial.findings.filter(({ verdict }) => verdict === 'differs' || verdictOf(findings) !== 'refused'),
      );
    }
    if (skip && unskipped)
      findings.push({ verdict: 'mayDiffer', message: `${title} ${skip}`, span: unskipped.keywordSpan });
    findings.push(...onLeavingStream(view, title));
    lines.push(lineOf(title, findings, false));
  }
  return lines;
}

function lineOf(title: string, findings: readonly Finding[], isRun: boolean): EngineLine {
  return {
    title,
    verdict: verdictOf(findings),
    isRun,
    findings: ranked(findings.filter(({ verdict }) => verdict !== 'runs')),
  };
}

function* targetLine(view: RunView, name: TargetName): Work<EngineLine> {
  const { sql, options, script } = view;
  const [target, title] = [TARGETS[name], TARGET_TITLES[name]];
  const prepared = yield* prepare(view, target);
  const functions = nodesIn(parse(sql).statements, 'createFunction').map(({ span }) => ({
    verdict: 'unknown' as const,
    message: `${title} has its own way to create a function. Write the body in the place of each call.`,
    span,
  }));
  let findings = [...prepared.changes, ...prepared.findings, ...functions];
  if (name !== 'trino' && options.dialect !== target.dialect) {
    const trial = yield* tryOut(draftOf(sql), { ...options, dialect: target.dialect }, script.result!, title);
    const ran = verdictOf(trial.findings);
    // Flink's run is the judge. The reasons for the export's changes only help to explain a difference.
    const reasons = prepared.changes
      .filter(({ verdict }) => ran !== 'refused' && verdict !== 'refused')
      .map((change) =>
        ran !== 'differs' && change.verdict === 'differs'
          ? { ...change, verdict: 'mayDiffer' as const }
          : change,
      );
    const isNew = ({ span }: Finding): boolean =>
      !findings.some((other) => span && other.span?.from === span.from);
    findings =
      name === 'flink' ? [...trial.findings, ...reasons] : [...findings, ...trial.findings.filter(isNew)];
  } else if (name === 'flink') findings = [];
  if (name === 'flink')
    findings.push(
      ...clausesIn(parse(sql).statements).flatMap((clause) => featureFindings(clause, sql, 'Flink')),
    );
  const line = lineOf(title, findings, name === 'flink');
  const exported = verdictOf(prepared.findings);
  const isBetter =
    exported !== line.verdict &&
    verdictOf([...prepared.findings, { verdict: line.verdict, message: '' }]) === line.verdict;
  return isBetter ? { ...line, exported } : line;
}
