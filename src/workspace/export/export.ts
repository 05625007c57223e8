import { valueAt } from '../../engine/values/column.ts';
import { toText } from '../../engine/values/render.ts';
import type { Table } from '../../engine/values/table.ts';
import { forEachRow, type Work } from '../../engine/work.ts';
import type { RunView } from '../../explain/run-view.ts';
import { ranked, verdictOf, type Finding, type Verdict } from './findings.ts';
import { headComment } from './head-comment.ts';
import { prepare } from './prepare.ts';
import { TARGET_TITLES, type TargetName } from './targets/names.ts';
import { TARGETS } from './targets/registry.ts';
import type { ExportedTable, Target } from './targets/target.ts';
import { finalText } from './translate/translate.ts';
import { withWideTypes } from './wide-types.ts';

export interface Export {
  readonly verdict: Verdict;
  /** What the user must know before running it. */
  readonly findings: readonly Finding[];
  /** Why the query was changed. */
  readonly changes: readonly Finding[];
  /** The data and the query. */
  readonly script: string;
  /** For the user's own tables. */
  readonly query: string;
  /** The rows that are too many for the script. */
  readonly files: readonly DataFile[];
}

export interface DataFile {
  readonly name: string;
  readonly write: () => Work<string[]>;
}

/** Hands the query of a run that has a result over to another engine. */
export function* exportRun(view: RunView, name: TargetName): Work<Export> {
  const target = TARGETS[name];
  const { query, alone, tables, changes, findings } = yield* prepare(view, target);
  const text = finalText(query.text, target, 'script');
  const { rows, bytes } = target.inlineLimit;
  const mayFit =
    tables.every(
      ({ table }) => table.rowCount <= rows && table.rowCount * table.fields.length <= bytes / 3,
    ) && (yield* textLength(tables)) <= bytes;
  const head = headComment(findings, TARGET_TITLES[name]);
  const inline = mayFit ? head + target.script(text, tables) : undefined;
  const fits = inline !== undefined && new TextEncoder().encode(inline).length <= bytes;
  const filed = fits ? [] : withFiles(tables);
  return {
    verdict: verdictOf(findings),
    findings: ranked(findings),
    changes: ranked(changes),
    script: fits ? inline : head + target.script(text, filed),
    query: `${head}${target.template?.(withWideTypes(tables, query.text)) ?? ''}${finalText(alone().text, target, 'alone')};\n`,
    files: filed.flatMap((one) =>
      one.file ? { name: one.file.name, write: () => writeCsv(one, target) } : [],
    ),
  };
}

function* textLength(tables: readonly ExportedTable[]): Work<number> {
  let length = 0;
  for (const { table } of tables) {
    for (const column of table.columns) {
      yield* forEachRow(table.rowCount, (row) => {
        const value = valueAt(column, row);
        if (typeof value === 'string') length += value.length;
      });
    }
  }
  return length;
}

/** Small tables stay in the script. */
const MOST_INLINE_CELLS = 200;

function withFiles(tables: readonly ExportedTable[]): ExportedTable[] {
  const largest = Math.max(...tables.map(({ table }) => table.rowCount));
  const taken = new Set<string>();
  return tables.map((exported) => {
    const { name, table } = exported;
    if (table.rowCount < largest && table.rowCount * table.fields.length <= MOST_INLINE_CELLS)
      return exported;
    // The name goes in a comment and a path, so it holds nothing that either would read.
    let stem = name.toLowerCase().replace(/\W/g, '_').slice(0, 60);
    while (taken.has(stem)) stem += '_';
    taken.add(stem);
    return { ...exported, file: { name: `${stem}_rows.csv`, nullMark: nullMarkFor(table) } };
  });
}

/** A word that no cell holds. */
function nullMarkFor({ columns }: Table): string {
  let mark = 'NULL';
  while (columns.some((column) => column.kind === 'coded' && column.dictionary.includes(mark))) mark += '_';
  return mark;
}

const ROWS_PER_CHUNK = 4_096;

/** With no header, since Flink would read one as a row. */
function* writeCsv({ table, file, time }: ExportedTable, target: Target): Work<string[]> {
  const stored = table.fields.flatMap((field, i) =>
    field.name === time?.processingTime ? [] : { ...field, column: table.columns[i] },
  );
  const chunks: string[] = [];
  yield* forEachRow(table.rowCount, (row) => {
    const cells = stored.map(({ type, column }) => {
      const value = valueAt(column, row);
      if (value === null) return file!.nullMark;
      return type.kind === 'text' || type.kind === 'double'
        ? target.csvCell(toText(value, type))
        : toText(value, type);
    });
    if (row % ROWS_PER_CHUNK === 0) chunks.push('');
    chunks[chunks.length - 1] += `${cells.join(',')}\n`;
  });
  return chunks;
}
