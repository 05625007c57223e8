import { runScript, type ScriptOptions, type ScriptRun } from '../../engine/run-script.ts';
import { parse } from '../../engine/syntax/parse.ts';
import { clausesIn } from '../../engine/syntax/walk.ts';
import { SECOND } from '../../engine/values/calendar.ts';
import type { Table } from '../../engine/values/table.ts';
import { TIMESTAMP } from '../../engine/values/types.ts';
import type { Work } from '../../engine/work.ts';
import { FLINK } from './targets/flink.ts';
import type { ExportedTable } from './targets/target.ts';

/** A query that is refused still gets a table that it can be mended on: a clause that only orders it runs instead. */
export function* withTimeDespiteRefusal(
  exported: ExportedTable,
  query: string,
  budget: ScriptOptions['budget'],
): Work<ExportedTable> {
  const { table } = exported;
  const keys = clausesIn(parse(query).statements).flatMap(({ orderBy }) => {
    const key = orderBy.at(0)?.expression;
    return key?.kind === 'column' ? key.name.text : [];
  });
  const timestamps = table.fields.filter(({ type }) => type.kind === 'timestamp').map(({ name }) => name);
  for (const key of [...keys, ...timestamps]) {
    const run = yield* runScript(
      `SELECT * FROM t MATCH_RECOGNIZE (ORDER BY ${FLINK.quoteName(key)} MEASURES COUNT(*) AS n PATTERN (A) DEFINE A AS FALSE)`,
      { budget, dialect: FLINK.dialect, tables: [{ name: 't', table }] },
    );
    if (!run.error) return withTime(exported, run);
    // A NULL among the times stops that run too.
    if (
      table.fields.some(({ name, type }) => name === key && ['timestamp', 'date', 'time'].includes(type.kind))
    )
      return { ...exported, table: asTimestamp(table, key), time: { eventTime: key, delay: 0 } };
  }
  return exported;
}

/** Gives a table the time attributes that the clauses of a run took from it. */
export function withTime({ name, table }: ExportedTable, { clauseRuns }: ScriptRun): ExportedTable {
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
  return { name, table: asTimestamp(table, eventTime), time: { eventTime, processingTime, delay } };
}

/** Dates and times of day are held as timestamps are, so only the type changes. */
function asTimestamp(table: Table, column: string | undefined): Table {
  const index = table.fields.findIndex(({ name, type }) => name === column && type.kind !== 'timestamp');
  return index < 0
    ? table
    : { ...table, fields: table.fields.with(index, { name: column!, type: TIMESTAMP }) };
}
