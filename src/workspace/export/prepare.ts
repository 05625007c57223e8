import { QueryError } from '../../engine/errors.ts';
import type { ScriptRun } from '../../engine/run-script.ts';
import { parse } from '../../engine/syntax/parse.ts';
import { withoutPrompts } from '../../engine/syntax/prompts.ts';
import { clausesIn } from '../../engine/syntax/walk.ts';
import { SECOND } from '../../engine/values/calendar.ts';
import type { Table } from '../../engine/values/table.ts';
import { TIMESTAMP, isInterval, typeName } from '../../engine/values/types.ts';
import { plural, quote } from '../../engine/wording.ts';
import type { Work } from '../../engine/work.ts';
import { orderingAdvice } from '../../explain/advice/ordering.ts';
import type { RunView } from '../../explain/run-view.ts';
import { draftOf } from './draft.ts';
import { featureFindings } from './features.ts';
import type { Finding } from './findings.ts';
import { inlineFunctions } from './inline-functions.ts';
import { separate } from './separate.ts';
import { losesMicroseconds } from './targets/flink.ts';
import { TARGET_TITLES } from './targets/names.ts';
import type { ExportedTable, Target } from './targets/target.ts';
import { translate, type Translated } from './translate/translate.ts';
import { tryOut } from './trial.ts';

export interface Prepared extends Translated {
  readonly tables: readonly ExportedTable[];
}

/** Translates the query of a run that has a result, and finds all that the target will still do otherwise. */
export function* prepare(view: RunView, target: Target): Work<Prepared> {
  const { sql, options } = view;
  let translated: Translated;
  try {
    translated = translate(
      yield* separate(inlineFunctions(draftOf(withoutPrompts(sql))), options),
      options.dialect,
      target,
    );
  } catch (error) {
    if (!(error instanceof QueryError)) throw error;
    const message = `Rowex cannot take this script apart, so it stays as it is, with no data. ${error.message}`;
    return { query: draftOf(sql), tables: [], changes: [], findings: [{ verdict: 'unknown', message }] };
  }
  const checked = yield* (target.dialect.isStreaming ? onStream : onTables)(translated, view, target);
  const { text, origin } = translated.query;
  const documented = clausesIn(parse(text).statements)
    .flatMap((clause) => featureFindings(clause, text, TARGET_TITLES[target.name]))
    .map((finding) => ({ ...finding, span: origin(finding.span) }));
  const findings = [
    ...translated.findings,
    ...documented,
    ...checked.findings,
    ...onTypes(checked.tables, target),
  ];
  return { ...translated, tables: checked.tables, findings };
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
  if (options.dialect.isStreaming) {
    const message = `The rows on the screen are Flink's. ${title} backtracks, lets PREV leave the match and drops no late row, so other data can give other matches.`;
    findings.push({ verdict: 'mayDiffer', message });
  }
  return { tables, findings };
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
  const timed = tables.map((table) => withTime(table, trial.run));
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

/** Gives a table the time attributes that the clauses of a run took from it. */
function withTime({ name, table }: ExportedTable, { clauseRuns, error }: ScriptRun): ExportedTable {
  let [eventTime, processingTime]: (string | undefined)[] = [];
  let delay = 0;
  const has = (column: string): boolean => table.fields.some((field) => field.name === column);
  for (const { clause, stream } of clauseRuns) {
    const { time } = clause.stream!;
    if (time.kind === 'processing') processingTime = clause.inputFields[clause.orderBy[0].column].name;
    else if (has(time.source.fields[time.column].name)) {
      eventTime = time.source.fields[time.column].name;
      delay = Math.max(delay, Math.round(stream!.arrivals.delay.seconds * SECOND));
    }
  }
  // A query that is refused still gets a table that it can be mended on.
  if (error) eventTime ??= table.fields.find(({ type }) => type.kind === 'timestamp')?.name;
  return { name, table: asTimestamp(table, eventTime), time: { eventTime, processingTime, delay } };
}

/** Dates and times of day are held as timestamps are, so only the type changes. */
function asTimestamp(table: Table, column: string | undefined): Table {
  const index = table.fields.findIndex(({ name, type }) => name === column && type.kind !== 'timestamp');
  return index < 0
    ? table
    : { ...table, fields: table.fields.with(index, { name: column!, type: TIMESTAMP }) };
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
