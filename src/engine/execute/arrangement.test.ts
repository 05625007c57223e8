import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readTable, run } from '../../index.ts';
import { dialectNamed } from '../dialects/registry.ts';
import { runScript } from '../run-script.ts';
import { drain } from '../work.ts';
import { rememberArrangements } from './arrangement.ts';

test('rows come by partition and then in order, with ties as they were', () => {
  const key = fc.constantFrom(-1, 0, 1, 2, 2.5, 1000, null);
  const property = fc.property(
    fc.array(fc.tuple(fc.constantFrom(-1, 0, 3, null), key, key), {
      minLength: 1,
      maxLength: 80,
      size: 'max',
    }),
    fc.constantFrom(1, -1),
    fc.boolean(),
    (cells, sign, isPresorted) => {
      const rank = (value, direction) => (value === null ? 1e9 : direction * value);
      if (isPresorted) cells = cells.map(([k, a, b]) => [k, a ?? 0, b]).sort((x, y) => sign * (x[1] - y[1]));
      const rows = cells.map((row, id) => [...row, id]);
      const partitions = [...new Set(rows.map(([k]) => k))];
      const expected = rows.toSorted(
        (x, y) =>
          partitions.indexOf(x[0]) - partitions.indexOf(y[0]) ||
          rank(x[1], sign) - rank(y[1], sign) ||
          rank(x[2], 1) - rank(y[2], 1),
      );
      const sql = `CREATE TABLE t (k INTEGER, a DOUBLE, b DOUBLE, id INTEGER);
        INSERT INTO t VALUES ${rows.map((row) => `(${row.map(String).join()})`).join()};
        SELECT k, a, b, id FROM t MATCH_RECOGNIZE (PARTITION BY k ORDER BY a ${sign < 0 ? 'DESC' : ''} NULLS LAST, b
          ALL ROWS PER MATCH PATTERN (X) DEFINE X AS TRUE)`;
      expect(run(sql).rows).toEqual(expected);
    },
  );
  fc.assert(property, { seed: 8, numRuns: 200 });
});

test('a sorted column is kept between runs only on request, and only for the same table and keys', () => {
  const text = 'k,ts,v\na,2024-01-02 00:00:00,1\nb,2024-01-01 00:00:00,2\na,2024-01-01 00:00:00,3';
  const table = readTable(text);
  const sorted = ({ keys = 'ORDER BY ts', least = 0, input = table, dialect = 'standard' } = {}) => {
    const sql = `SELECT * FROM t MATCH_RECOGNIZE (PARTITION BY k ${keys}
      MEASURES A.v AS n PATTERN (A) DEFINE A AS v > ${least})`;
    const options = { dialect: dialectNamed(dialect), tables: [{ name: 't', table: input }] };
    return drain(runScript(sql, options)).clauseRuns[0].rows.column(2);
  };
  expect(sorted()).not.toBe(sorted());

  rememberArrangements();
  const first = sorted();
  expect([...first.numbers]).toEqual([3, 1, 2]);
  expect([...sorted({ keys: 'ORDER BY ts DESC' }).numbers]).toEqual([1, 3, 2]);
  expect(sorted({ least: 2 })).toBe(first);
  expect(sorted({ dialect: 'flink' })).toBe(sorted({ dialect: 'flink', least: 2 }));
  expect(sorted({ input: readTable(text) })).not.toBe(first);
});
