import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { failure } from './queries.ts';
import { run } from '../index.ts';

function literal(value, type) {
  if (value === null) return 'NULL';
  const isText = /^(VARCHAR|DATE|TIMESTAMP)/.test(type);
  return isText ? `'${value.replaceAll("'", "''")}'` : String(value);
}

export function scriptOf({ tables = [], sql }) {
  const statements = tables.flatMap(({ name, columns, rows, watermark }) => {
    const elements = columns.map(([column, type]) => `\`${column}\` ${type}`);
    if (watermark) {
      const time = `\`${watermark.column}\``;
      elements.push(`WATERMARK FOR ${time} AS ${time} - INTERVAL '${watermark.delaySeconds}' SECOND`);
    }
    const create = `CREATE TABLE ${name} (${elements.join(', ')})`;
    const tuples = rows.map((row) => `(${row.map((value, i) => literal(value, columns[i][1])).join(', ')})`);
    return rows.length > 0 ? [create, `INSERT INTO ${name} VALUES ${tuples.join(', ')}`] : [create];
  });
  return [...statements, sql].join(';\n');
}

/** The engines gave doubles where Rowex gives exact quotients, so fractions are compared to nine places. */
function comparable(rows, isOrdered) {
  const round = (_, value) =>
    typeof value === 'number' && !Number.isInteger(value) ? Number(value.toFixed(9)) : value;
  const texts = rows.map((row) => JSON.stringify(row, round));
  return isOrdered ? texts : texts.sort();
}

/** A file of `src/testing/cases`: queries with the answers of real engines. */
export function readCases(file) {
  const text = readFileSync(new URL(`cases/${file}`, import.meta.url), 'utf8');
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** Declares a test for each case in such a file. */
export function testCases(file) {
  describe(file, () => {
    test.each(readCases(file))('$id', (testCase) => {
      const { dialect, expect: answer } = testCase;
      if (answer.error) {
        expect(failure(scriptOf(testCase), { dialect }).phase).toBe(answer.error);
        return;
      }
      const { columns, rows } = run(scriptOf(testCase), { dialect });
      const names = columns.map(({ name }, i) => (answer.columns[i] === null ? null : name.toLowerCase()));
      expect(names).toEqual(answer.columns.map((name) => name?.toLowerCase() ?? null));
      expect(comparable(rows, answer.ordered)).toEqual(comparable(answer.rows, answer.ordered));
    });
  });
}
