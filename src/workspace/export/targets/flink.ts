import { FLINK as DIALECT } from '../../../engine/dialects/flink/flink.ts';
import { RESERVED_IN_FLINK } from '../../../engine/dialects/flink/reserved.ts';
import { MILLISECOND } from '../../../engine/values/calendar.ts';
import { valueAt } from '../../../engine/values/column.ts';
import { toText } from '../../../engine/values/render.ts';
import type { Table } from '../../../engine/values/table.ts';
import { INTERVAL, typeName } from '../../../engine/values/types.ts';
import { sql } from '../draft.ts';
import { enclose, intervalLiteral, mapRows, spellName, standardText } from './spelling.ts';
import { COMMON_FUNCTIONS, wordSet, type ExportedTable, type Target } from './target.ts';

const START_FORMATS: Readonly<Record<string, string | undefined>> = {
  YEAR: 'yyyy-01-01 00:00:00',
  MONTH: 'yyyy-MM-01 00:00:00',
  DAY: 'yyyy-MM-dd 00:00:00',
  HOUR: 'yyyy-MM-dd HH:00:00',
  MINUTE: 'yyyy-MM-dd HH:mm:00',
  SECOND: 'yyyy-MM-dd HH:mm:ss',
};

const SETTINGS = `SET 'sql-client.execution.result-mode' = 'tableau';
SET 'parallelism.default' = '1';
-- A watermark after every row, so that the same rows are late in every run.
SET 'pipeline.auto-watermark-interval' = '0';
`;

export const FLINK: Target = {
  name: 'flink',
  dialect: DIALECT,
  reserved: RESERVED_IN_FLINK,
  functions: wordSet(`${COMMON_FUNCTIONS}
    CHARACTER_LENGTH CHAR_LENGTH ENDSWITH IFNULL INSTR LEFT RIGHT STARTSWITH TRUNCATE`),
  quoteName: (name) => enclose(name, '`'),
  quoteText: standardText,
  typeName(type) {
    if (type.kind === 'text' || type.kind === 'null') return 'STRING';
    return type.kind === 'timestamp' || type.kind === 'time' ? `${typeName(type)}(3)` : typeName(type);
  },
  between: (unit, from, to) => sql`TIMESTAMPDIFF(${unit}, ${from}, ${to})`,
  add: (unit, count, time) => sql`TIMESTAMPADD(${unit}, ${count}, ${time})`,
  truncate: (unit, time) =>
    START_FORMATS[unit] && sql`CAST(DATE_FORMAT(${time}, '${START_FORMATS[unit]}') AS TIMESTAMP(3))`,

  // Flink turns each inline value into Java code.
  inlineLimit: { rows: 1_000, bytes: 200_000 },
  csvCell: (text) => enclose(text, '"'),
  script: (query, tables) => `${SETTINGS}\n${tables.map(source).join('')}${query};\n`,
  template: (tables) => tables.map(template).join(''),
};

const spell = (name: string): string => spellName(name, FLINK);

function hasMicroseconds({ fields, columns, rowCount }: Table, index: number): boolean {
  if (fields[index].type.kind !== 'timestamp') return false;
  for (let row = 0; row < rowCount; row++) {
    if (BigInt((valueAt(columns[index], row) ?? 0) as number) % BigInt(MILLISECOND) !== 0n) return true;
  }
  return false;
}

/** An event time is the one timestamp that cannot be finer than a millisecond. */
export function losesMicroseconds({ table, time }: ExportedTable): boolean {
  return table.fields.some(({ name }, index) => name === time?.eventTime && hasMicroseconds(table, index));
}

function storedColumns({ table, time }: ExportedTable): { name: string; type: string; index: number }[] {
  return table.fields.flatMap(({ name, type }, index) => {
    const isFine = name !== time?.eventTime && hasMicroseconds(table, index);
    return name === time?.processingTime
      ? []
      : { name, type: isFine ? 'TIMESTAMP(6)' : FLINK.typeName(type), index };
  });
}

function createTable(
  name: string,
  columns: readonly string[],
  { time }: ExportedTable,
  options: readonly string[],
): string {
  const elements = [...columns];
  if (time?.processingTime) elements.push(`${spell(time.processingTime)} AS PROCTIME()`);
  if (time?.eventTime) {
    const column = spell(time.eventTime);
    elements.push(`WATERMARK FOR ${column} AS ${column} - ${intervalLiteral(time.delay, INTERVAL, FLINK)}`);
  }
  return `CREATE TEMPORARY TABLE ${spell(name)} (\n  ${elements.join(',\n  ')}\n) WITH (\n  ${options.join(',\n  ')}\n);\n`;
}

function plainTable(exported: ExportedTable, options: readonly string[]): string {
  const columns = storedColumns(exported).map(({ name, type }) => `${spell(name)} ${type}`);
  return `${createTable(exported.name, columns, exported, options)}\n`;
}

function template(exported: ExportedTable): string {
  return `-- A template: put in your own connector and types, and the delay that your stream needs.\n${plainTable(
    exported,
    [
      "'connector' = 'kafka'",
      "'topic' = 'your-topic'",
      "'properties.bootstrap.servers' = 'localhost:9092'",
      "'scan.startup.mode' = 'earliest-offset'",
      "'format' = 'json'",
    ],
  )}`;
}

function source(exported: ExportedTable): string {
  const { table, file } = exported;
  if (table.rowCount === 0)
    return plainTable(exported, ["'connector' = 'datagen'", "'number-of-rows' = '0'"]);
  if (!file) return inlineSource(exported);
  return `-- Put the full path of ${file.name} here.\n${plainTable(exported, [
    "'connector' = 'filesystem'",
    `'path' = '${file.name}'`,
    "'format' = 'csv'",
    `'csv.null-literal' = '${file.nullMark}'`,
  ])}`;
}

/** VALUES can have no watermark. So a generator counts the rows, and each column picks its value from an array. */
function inlineSource(exported: ExportedTable): string {
  const { name, table, time } = exported;
  let counter = 'row_no';
  while (table.fields.some((field) => field.name === counter)) counter += '_';
  const rows = mapRows(table, (value, type) =>
    value === null ? 'CAST(NULL AS STRING)' : standardText(toText(value, type)),
  );
  const stored = storedColumns(exported);
  const columns = stored.map(
    (column) =>
      `${spell(column.name)} AS CAST(ARRAY[${wrapped(rows.map((row) => row[column.index]))}\n  ][${counter}] AS ${column.type})`,
  );
  const visible = [
    ...stored.map((column) => column.name),
    ...(time?.processingTime ? [time.processingTime] : []),
  ];
  const options = [
    "'connector' = 'datagen'",
    `'fields.${counter}.kind' = 'sequence'`,
    `'fields.${counter}.start' = '1'`,
    `'fields.${counter}.end' = '${table.rowCount}'`,
  ];
  return `${createTable(`${name}_rows`, [`${counter} INT`, ...columns], exported, options)}CREATE TEMPORARY VIEW ${spell(name)} AS SELECT ${visible.map(spell).join(', ')} FROM ${spell(`${name}_rows`)};\n\n`;
}

const LINE_WIDTH = 90;

function wrapped(items: readonly string[]): string {
  const lines = [''];
  for (const item of items) {
    if (lines.at(-1) && lines.at(-1)!.length + item.length > LINE_WIDTH) lines.push('');
    lines[lines.length - 1] += `${item}, `;
  }
  return lines
    .map((line) => `\n    ${line.trimEnd()}`)
    .join('')
    .slice(0, -1);
}
