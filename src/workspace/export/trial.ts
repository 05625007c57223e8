import type { Dialect } from '../../engine/dialects/dialect.ts';
import { runScript, type ScriptOptions, type ScriptRun } from '../../engine/run-script.ts';
import { parse } from '../../engine/syntax/parse.ts';
import { clausesIn } from '../../engine/syntax/walk.ts';
import { ColumnBuilder, valueAt } from '../../engine/values/column.ts';
import { toText } from '../../engine/values/render.ts';
import type { Table } from '../../engine/values/table.ts';
import { DOUBLE, isNumeric, isWhole } from '../../engine/values/types.ts';
import { plural } from '../../engine/wording.ts';
import { forEachRow, type Work } from '../../engine/work.ts';
import { flexibleRepeats } from '../../explain/choices.ts';
import { compareRows } from '../../formats/expected.ts';
import type { Draft } from './draft.ts';
import type { Finding } from './findings.ts';

export interface Trial {
  readonly run: ScriptRun;
  readonly findings: readonly Finding[];
}

/** Runs a query in the dialect of the engine called `title`, and holds its rows against those that are `shown`. */
export function* tryOut(
  { text, origin }: Draft,
  options: ScriptOptions,
  shown: Table,
  title: string,
): Work<Trial> {
  const run = yield* runScript(text, options);
  const script = { sql: text, statements: parse(text).statements };
  const findings: Finding[] = [];
  if (run.error) {
    const objections = options.dialect.objections(script);
    for (const { message, span } of objections.length > 0 ? objections : [run.error]) {
      const isFailure = run.error.phase === 'runtime';
      const verdict = run.error.code === 'LIMIT' ? 'unknown' : 'refused';
      findings.push({
        verdict,
        message: isFailure ? `${title} fails on this data. ${message}` : message,
        span: origin(span),
      });
    }
    return { run, findings };
  }
  const difference = yield* differenceOf(run.result, shown, title);
  if (difference) findings.push(difference);
  const verdict = difference?.verdict === 'differs' ? 'differs' : 'mayDiffer';
  for (const { message, span } of [...run.warnings, ...onBacktracking(script.statements, options.dialect)]) {
    findings.push({ verdict, message, span: origin(span) });
  }
  return { run, findings };
}

function onBacktracking(
  statements: object,
  { isStreaming, title }: Dialect,
): Pick<Required<Finding>, 'message' | 'span'>[] {
  return (isStreaming ? clausesIn(statements) : []).flatMap(({ pattern }) =>
    flexibleRepeats(pattern).map(({ span }) => ({
      message: `${title} does not backtrack, so a row that fits both a loop and the variable after it can give another match. Make those conditions rule each other out.`,
      span,
    })),
  );
}

function* differenceOf(result: Table, shown: Table, title: string): Work<Finding | undefined> {
  if (result.fields.length !== shown.fields.length) {
    return {
      verdict: 'differs',
      message: `${title} gives ${plural(result.fields.length, 'column')}, not ${shown.fields.length}.`,
    };
  }
  // A column with no alias is named by its text, which a translation changes.
  const named = {
    ...result,
    fields: result.fields.map(({ type }, i) => ({ name: shown.fields[i].name, type })),
  };
  const { missing, extra } = yield* compareRows(named, shown);
  if (missing.length + extra.length === 0) return undefined;
  const roughly = yield* compareRows(yield* rounded(named), yield* rounded(shown));
  if (roughly.missing.length + roughly.extra.length === 0) {
    return {
      verdict: 'mayDiffer',
      message: `On ${title}, some numbers differ after the sixth place. ROUND them.`,
    };
  }
  const counts = [
    missing.length > 0 &&
      `lacks ${missing.length === shown.rowCount && missing.length > 1 ? 'all ' : ''}${plural(missing.length, 'row')} of this result`,
    extra.length > 0 && `gives ${plural(extra.length, 'row that is', 'rows that are')} not in this result`,
  ];
  return { verdict: 'differs', message: `On this data, ${title} ${counts.filter(Boolean).join(', and ')}.` };
}

function* rounded({ fields, columns, rowCount }: Table): Work<Table> {
  const table = { fields: [...fields], columns: [...columns], rowCount };
  for (const [index, { name, type }] of fields.entries()) {
    if (!isNumeric(type) || isWhole(type)) continue;
    const builder = new ColumnBuilder(rowCount);
    yield* forEachRow(rowCount, (row) => {
      const value = valueAt(columns[index], row);
      builder.push(value === null ? null : Number(Number(toText(value, type)).toFixed(6)));
    });
    table.fields[index] = { name, type: DOUBLE };
    table.columns[index] = builder.finish();
  }
  return table;
}
