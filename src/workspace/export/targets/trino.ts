import { tokensAt } from '../../../engine/dialects/review.ts';
import { STANDARD } from '../../../engine/dialects/standard.ts';
import { unquote } from '../../../engine/syntax/tokens.ts';
import { typeName } from '../../../engine/values/types.ts';
import { sql } from '../draft.ts';
import { columnList, enclose, spellName, standardText, valuesList } from './spelling.ts';
import { COMMON_FUNCTIONS, wordSet, type ExportedTable, type Target } from './target.ts';

export const TRINO: Target = {
  name: 'trino',
  dialect: STANDARD,
  reserved: wordSet(`
    ALTER CAST CONSTRAINT CROSS CUBE CURRENT_CATALOG CURRENT_DATE CURRENT_PATH CURRENT_ROLE CURRENT_SCHEMA
    CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER DEALLOCATE DELETE DESCRIBE DROP END ESCAPE EXECUTE EXTRACT FOR FULL
    GROUP GROUPING INNER JSON_ARRAY JSON_EXISTS JSON_OBJECT JSON_QUERY JSON_TABLE JSON_VALUE LEFT LIKE LISTAGG
    LOCALTIME LOCALTIMESTAMP NATURAL NORMALIZE ORDER OUTER PREPARE RECURSIVE RIGHT ROLLUP SKIP TABLE TRIM UESCAPE
    UNNEST VALUES`),
  functions: wordSet(`${COMMON_FUNCTIONS}
    ANY_VALUE ARBITRARY BOOL_AND BOOL_OR COUNT_IF EVERY FROM_UNIXTIME LAST_DAY_OF_MONTH LENGTH MAX_BY MIN_BY NTH_VALUE
    POW SPLIT_PART STARTS_WITH STDDEV STRPOS TRUNCATE VARIANCE`),
  quoteName: (name) => enclose(name, '"'),
  quoteText: standardText,
  typeName(type) {
    if (type.kind === 'null') return 'VARCHAR';
    return type.kind === 'timestamp' || type.kind === 'time' ? `${typeName(type)}(6)` : typeName(type);
  },
  between: (unit, from, to) => sql`date_diff('${unit.toLowerCase()}', ${from}, ${to})`,
  add: (unit, count, time) => sql`date_add('${unit.toLowerCase()}', ${count}, ${time})`,
  truncate: (unit, time) => sql`date_trunc('${unit.toLowerCase()}', ${time})`,

  // Trino takes a million characters in a statement.
  inlineLimit: { rows: Infinity, bytes: 900_000 },
  // Hive's CSV cannot hold a line break, and has its own ideas about quotes and backslashes.
  csvCell: (text) =>
    text.replace(/[%+",\\\r\n]/g, (c) => `%${c.charCodeAt(0).toString(16).padStart(2, '0')}`),
  script: (query, tables) => `${tables.map(externalTable).join('')}${withTables(query, tables)};\n`,
};

function externalName({ file }: ExportedTable): string {
  return `hive.default.${TRINO.quoteName(file!.name.replace('.', '_'))}`;
}

function externalTable(exported: ExportedTable): string {
  const { table, file } = exported;
  if (!file) return '';
  return `-- Put ${file.name} alone in a folder that Trino can read, and name that folder and your Hive catalog here.
CREATE TABLE ${externalName(exported)} (${table.fields.map((_, i) => `c${i + 1} VARCHAR`).join(', ')})
WITH (format = 'CSV', external_location = 's3://your-bucket/your-folder/');

`;
}

function rowsOf(exported: ExportedTable): string {
  const { table, file } = exported;
  if (!file) {
    const values = valuesList(table, TRINO);
    return table.rowCount > 0 ? values : `SELECT * FROM (${values}) WHERE FALSE`;
  }
  const cells = table.fields.map(
    ({ type }, i) => `  CAST(url_decode(NULLIF(c${i + 1}, '${file.nullMark}')) AS ${TRINO.typeName(type)})`,
  );
  return `SELECT\n${cells.join(',\n')}\n  FROM ${externalName(exported)}`;
}

/** The tables lead the query's own WITH, so that the script needs no catalog. */
function withTables(query: string, tables: readonly ExportedTable[]): string {
  if (tables.length === 0) return query;
  const list = tables
    .map((one) => `${spellName(one.name, TRINO)} (${columnList(one.table, TRINO)}) AS (${rowsOf(one)})`)
    .join(',\n');
  const tokens = tokensAt(query, { from: 0, to: query.length });
  const [first] = tokens;
  if (first.key !== 'WITH') return `WITH ${list}\n${query}`;
  const names = tables.map(({ name }) => name.toUpperCase());
  const redefinesOne = tokens.some(
    (token, i) =>
      i > 0 &&
      ['WITH', ','].includes(tokens[i - 1].key) &&
      names.includes(unquote(token).toUpperCase()) &&
      ['AS', '('].includes(tokens[i + 1]?.key),
  );
  if (redefinesOne) return `WITH ${list}\nSELECT * FROM (\n${query}\n)`;
  return `WITH ${list},\n${query.slice(0, first.from)}${query.slice(first.to).trimStart()}`;
}
