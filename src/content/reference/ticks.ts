// The one small table that the examples share, so that a reader has to learn it only once.

const PRICES = [12, 8, 6, 9, 15, 7, 11];

const TICKS = `CREATE TABLE ticks (id INT, ts TIMESTAMP(3), price INT, WATERMARK FOR ts AS ts);
INSERT INTO ticks VALUES
${PRICES.map((price, i) => `  (${i + 1}, TIMESTAMP '2026-03-02 10:0${i}:00', ${price})`).join(',\n')};`;

export function onTicks(query: string): string {
  return `${TICKS}\n\n${query}`;
}

/** Rows 1 to 5 are a dip, and so are rows 5 to 7. */
const DIP = {
  select: '*',
  from: 'ticks',
  partition: '',
  order: 'ts',
  measures: 'FIRST(id) AS first_id, LAST(id) AS last_id',
  rows: '',
  skip: 'PAST LAST ROW',
  pattern: 'HIGH LOW+ BACK',
  afterPattern: '',
  define: 'HIGH AS price >= 10, LOW AS price < 10, BACK AS price >= 10',
};

/** The query for a dip under 10, with some parts changed. */
export function dip(changes: Partial<typeof DIP> = {}): string {
  const parts = { ...DIP, ...changes };
  const lines = [
    parts.partition && `PARTITION BY ${parts.partition}`,
    `ORDER BY ${parts.order}`,
    listed('MEASURES', parts.measures),
    parts.rows,
    parts.skip && `AFTER MATCH SKIP ${parts.skip}`,
    `PATTERN (${parts.pattern})`,
    parts.afterPattern,
    listed('DEFINE', parts.define),
  ].filter((line) => line !== '');
  return onTicks(`SELECT ${parts.select} FROM ${parts.from} MATCH_RECOGNIZE (\n  ${lines.join('\n  ')}\n)`);
}

/** An item to a line. A comma inside brackets does not end one. */
function listed(keyword: string, items: string): string {
  return `${keyword} ${items.replace(/, (?![^(]*\))/g, `,\n   ${' '.repeat(keyword.length)}`)}`;
}
