import { QueryError, run } from '../index.ts';

/** The error that the script ends in, with the text that it points at. */
export function failure(sql, options) {
  try {
    run(sql, options);
  } catch (error) {
    if (!(error instanceof QueryError)) throw error;
    return Object.assign(error, { at: sql.slice(error.span.from, error.span.to) });
  }
  throw new Error(`This ran without an error: ${sql}`);
}

export function valueOf(expression, options) {
  return run(`SELECT ${expression}`, options).rows[0][0];
}

/** A table `t (id, ts, v)` with a row for each value. Rows are a second apart unless `seconds` says otherwise. */
export function series(values, seconds = values.map((_, i) => i)) {
  const time = (i) => new Date(Date.UTC(2024, 0, 1, 0, 0, seconds[i])).toISOString();
  const rows = values.map((v, i) => `(${i + 1}, '${time(i)}', ${v})`);
  const insert = rows.length > 0 ? `INSERT INTO t VALUES ${rows.join(', ')};` : '';
  return `CREATE TABLE t (id INTEGER, ts TIMESTAMP, v INTEGER); ${insert}\n`;
}

export function matchQuery(values, clause, seconds) {
  return `${series(values, seconds)}SELECT * FROM t MATCH_RECOGNIZE (ORDER BY ts ${clause})`;
}

/** Each match as its first row and its variables: `2:ABB`. An empty match is `empty`. */
export function matchesOf(values, clause, seconds) {
  const measures = 'MEASURES FIRST(id) AS first_id, LISTAGG(CLASSIFIER()) AS labels';
  const { rows } = run(matchQuery(values, `${measures} ${clause}`, seconds));
  return rows.map(([first, labels]) => (first === null ? 'empty' : `${first}:${labels}`));
}
