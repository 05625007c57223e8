import { QueryError } from '../../engine/errors.ts';
import { parse } from '../../engine/syntax/parse.ts';
import { withoutPrompts } from '../../engine/syntax/prompts.ts';
import { clausesIn } from '../../engine/syntax/walk.ts';
import { SECOND } from '../../engine/values/calendar.ts';
import { isInterval, typeName } from '../../engine/values/types.ts';
import { plural, quote } from '../../engine/wording.ts';
import type { Work } from '../../engine/work.ts';
import { orderingAdvice } from '../../explain/advice/ordering.ts';
import type { RunView } from '../../explain/run-view.ts';
import { draftOf, type Draft } from './draft.ts';
import { featureFindings } from './features.ts';
import type { Finding } from './findings.ts';
import { inlineFunctions } from './inline-functions.ts';
import { separate, type Separated } from './separate.ts';
import { withTime, withTimeDespiteRefusal } from './stream-time.ts';
import { losesMicroseconds } from './targets/flink.ts';
import { TARGET_TITLES } from './targets/names.ts';
import type { ExportedTable, Target } from './targets/target.ts';
import { translate, type Translated } from './translate/translate.ts';
import { tryOut } from './trial.ts';

export interface Prepared extends Translated {
  readonly tables: readonly ExportedTable[];
  /** The query for the user's own tables. */
  readonly alone: () => Draft;
}

/** Translates the query of a run that has a result, and finds all that the target will still do otherwise. */
export function* prepare(view: RunView, target: Target): Work<Prepared> {
  const { sql, options } = view;
  let separated: Separated;
  let translated: Translated;
  try {
    separated = yield* separate(inlineFunctions(draftOf(withoutPrompts(sql))), options);
    translated = translate(separated, options.dialect, target, 'script');
  } catch (error) {
    if (!(error instanceof QueryError)) throw error;
    const message = `Rowex cannot take this script apart, so it stays as it is, with no data. ${error.message}`;
    const query = draftOf(sql);
    return {
      query,
      alone: () => query,
      tables: [],
      changes: [],
      findings: [{ verdict: 'unknown', message }],
    };
  }
  const checked = yield* (target.dialect.isStreaming ? onStream : onTables)(translated, view, target);
  const { text, origin } = translated.query;
  const documented = clausesIn(parse(text).statements)
    .flatMap((clause) => featureFindings(clause, text, TARGET_TITLES[target.name]))
    .map((finding) => ({ ...finding, span: origin(finding.span) }));
  // A refusal settles what was not known about the same place.
  const isSettled = ({ verdict, span }: Finding): boolean =>
    verdict === 'unknown' &&
    checked.findings.some((other) => other.verdict === 'refused' && span && other.span?.from === span.from);
  const findings = [
    ...translated.findings.filter((finding) => !isSettled(finding)),
    ...documented,
    ...checked.findings,
    ...onTypes(checked.tables, target),
  ];
  const alone = (): Draft => translate(separated, options.dialect, target, 'alone').query;
  return { ...translated, alone, tables: checked.tables, findings };
}

type Checked = Pick<Prepared, 'tables' | 'findings'>;

/** Rows that tie are taken here in the order of the data, which only a stream keeps. */
export function* onTies(view: RunView): Work<Finding[]> {
  const findings: Finding[] = [];
  for (const clause of view.clauses) {
    for (const { title, message, span } of yield* orderingAdvice(clause)) {
      findings.push({ verdict: 'mayDiffer', message: `${title}. ${message}`, span });
    }
  }
  return findings;
}

function* onTables({ query, tables }: Translated, view: RunView, target: Target): Work<Checked> {
  const { options, script } = view;
  const findings = yield* onTies(view);
  const title = TARGET_TITLES[target.name];
  for (const { clause, stream } of script.clauseRuns) {
    if (stream?.timeKind !== 'processing') continue;
    const message = `${title} has no processing time, and keeps no order of arrival. Order by a column of the data.`;
    return { tables, findings: [{ verdict: 'refused', message, span: clause.syntax.spans.orderBy }] };
  }
  // Trino has no dialect of its own, but the standard one tells whether another dialect's rows carry over.
  if (target.name !== 'trino' || options.dialect !== target.dialect) {
    const trial = yield* tryOut(
      query,
      { budget: options.budget, dialect: target.dialect, tables },
      script.result!,
      title,
    );
    const isUnreadable = target.name === 'trino' && trial.run.error?.code === 'UNKNOWN_FUNCTION';
    findings.push(
      ...(isUnreadable
        ? [
            {
              verdict: 'unknown' as const,
              message: 'Rowex cannot run this translation, so its rows are not checked.',
            },
          ]
        : trial.findings),
    );
  }
  return { tables, findings: [...findings, ...onLeavingStream(view, title)] };
}

/** For an engine that matches tables, when the screen shows a stream. */
export function onLeavingStream({ options }: RunView, title: string): Finding[] {
  const message = `The rows on the screen are Flink's. ${title} backtracks, can read the row before a match and drops no late row, so other data can give other matches.`;
  return options.dialect.isStreaming ? [{ verdict: 'mayDiffer', message }] : [];
}

function* onStream({ query, tables }: Translated, view: RunView, target: Target): Work<Checked> {
  const { options, script } = view;
  const isNative = options.dialect === target.dialect;
  const attempt = (given: readonly ExportedTable[], delay?: number): ReturnType<typeof tryOut> =>
    tryOut(
      query,
      { budget: options.budget, dialect: target.dialect, tables: given, delay },
      script.result!,
      TARGET_TITLES.flink,
    );
  let trial = isNative ? { run: script, findings: [] } : yield* attempt(tables);
  const timed: ExportedTable[] = [];
  for (const table of tables) {
    timed.push(
      trial.run.error
        ? yield* withTimeDespiteRefusal(table, query.text, options.budget)
        : withTime(table, trial.run),
    );
  }
  if (!isNative && timed.some(({ table }, index) => table !== tables[index].table))
    trial = yield* attempt(timed);

  const findings = [...trial.findings];
  for (const exported of timed) {
    const { name, time } = exported;
    if (time?.eventTime === undefined) continue;
    if (losesMicroseconds(exported)) {
      findings.push({
        verdict: 'differs',
        message: `Flink cuts an event time to milliseconds, and ${quote(time.eventTime)} is finer.`,
      });
    }
    const delay = plural(time.delay / SECOND, 'second');
    const origin = isNative ? 'as on the screen' : 'the least that drops none of these rows';
    findings.push({
      verdict: 'runs',
      message: `The watermark of ${quote(name)} trails ${quote(time.eventTime)} by ${delay}, ${origin}.`,
    });
  }
  return { tables: timed, findings };
}

function onTypes(tables: readonly ExportedTable[], target: Target): Finding[] {
  return tables
    .flatMap(({ table }) => table.fields)
    .filter(
      ({ type }) =>
        type.kind === 'array' ||
        (type.kind === 'time' && target.name === 'databricks') ||
        (isInterval(type) && target.name === 'flink'),
    )
    .map(({ name, type }) => ({
      verdict: 'refused',
      message: `A script for ${TARGET_TITLES[target.name]} cannot hold the ${typeName(type)} column ${quote(name)}. Give it another type.`,
    }));
}
