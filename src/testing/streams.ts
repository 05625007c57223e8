import { dialectNamed } from '../engine/dialects/registry.ts';
import { runScript } from '../engine/run-script.ts';
import { drain } from '../engine/work.ts';
import { readTable } from '../index.ts';

/** A pasted table `(id, k, ts, v)`. Each row is `[second, v, k]`, in the order of arrival. */
export function pasted(rows) {
  const time = (second) => new Date(Date.UTC(2024, 0, 1) + second * 1000).toISOString().slice(0, 23);
  const lines = rows.map(([second, v, k = 'a'], i) => `${i + 1},${k},${time(second)},${v}`);
  return readTable(['id,k,ts,v', ...lines].join('\n'));
}

/** Options for `run` with these values as `t`, a second apart. */
export function onFlink(values, options = {}) {
  return { dialect: 'flink', tables: { t: pasted(values.map((v, second) => [second, v])) }, ...options };
}

/** A query that gives the first and last id of each match. */
export function spans(rest, keys = 'ORDER BY ts', input = 't') {
  return `SELECT * FROM ${input} MATCH_RECOGNIZE (${keys} MEASURES FIRST(id) AS f, LAST(id) AS l ${rest})`;
}

export function runOnFlink(sql, rows, options = {}) {
  const tables = [{ name: 't', table: pasted(rows) }];
  return drain(runScript(sql, { dialect: dialectNamed('flink'), tables, ...options }));
}
