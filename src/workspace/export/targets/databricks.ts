import { DATABRICKS as DIALECT } from '../../../engine/dialects/databricks.ts';
import { typeName } from '../../../engine/values/types.ts';
import { sql } from '../draft.ts';
import { CONTROL_CHARACTERS, columnList, enclose, hexCode, spellName, valuesList } from './spelling.ts';
import { COMMON_FUNCTIONS, wordSet, type ExportedTable, type Target } from './target.ts';

export const DATABRICKS: Target = {
  name: 'databricks',
  dialect: DIALECT,
  // These are reserved in its ANSI mode, or cannot be an alias.
  reserved: wordSet(`
    ALL ANTI ANY AUTHORIZATION BOTH CAST CHECK COLLATE COLUMN CONSTRAINT CROSS CURRENT_DATE CURRENT_TIME
    CURRENT_TIMESTAMP CURRENT_USER DEFAULT END ESCAPE FETCH FILTER FOR FOREIGN FULL GRANT GROUP INNER LATERAL LEADING
    LEFT MINUS NATURAL OFFSET ONLY ORDER OUTER OVERLAPS PRIMARY REFERENCES RIGHT SEMI SESSION_USER SOME TABLE TIME TO
    TRAILING UNIQUE UNKNOWN USER WITHIN`),
  functions: wordSet(`${COMMON_FUNCTIONS}
    ANY_VALUE BOOL_AND BOOL_OR CHARACTER_LENGTH CHAR_LENGTH ENDSWITH EVERY IFF IFNULL INSTR LAST_DAY LEFT LENGTH MAX_BY
    MIN_BY NTH_VALUE NVL NVL2 POW RIGHT SPLIT_PART STARTSWITH STDDEV TIMESTAMP_MILLIS VARIANCE`),
  quoteName: (name) => enclose(name, '`'),
  // A backslash escapes, two quotes are not always one, and a notebook would replace `${name}`.
  quoteText: (text) =>
    `'${text
      .replace(/[\\']/g, '\\$&')
      .replace(CONTROL_CHARACTERS, asCode)
      .replace(/\$(?=[{\w])|\{(?=\{)/g, asCode)}'`,
  typeName: (type) => (type.kind === 'text' || type.kind === 'null' ? 'STRING' : typeName(type)),
  between: (unit, from, to) => sql`TIMESTAMPDIFF(${unit}, ${from}, ${to})`,
  add: (unit, count, time) => sql`TIMESTAMPADD(${unit}, ${count}, ${time})`,
  truncate: (unit, time) => sql`DATE_TRUNC('${unit}', ${time})`,

  inlineLimit: { rows: Infinity, bytes: 900_000 },
  csvCell: (text) => enclose(text, '"'),
  script: (query, tables) => `SET TIME ZONE 'UTC';\n\n${tables.map(view).join('')}${query};\n`,
};

function asCode(character: string): string {
  return `\\u${hexCode(character)}`;
}

function view({ name, table, file }: ExportedTable): string {
  const head = `CREATE OR REPLACE TEMPORARY VIEW ${spellName(name, DATABRICKS)} (${columnList(table, DATABRICKS)}) AS`;
  if (!file) {
    const values = valuesList(table, DATABRICKS);
    return `${head} ${table.rowCount > 0 ? values : `SELECT * FROM (${values}) WHERE FALSE`};\n\n`;
  }
  const schema = table.fields.map(({ type }, i) => `c${i + 1} ${DATABRICKS.typeName(type)}`).join(', ');
  return `-- Upload ${file.name} to a volume, and put its path here.
${head}
SELECT ${table.fields.map((_, i) => `c${i + 1}`).join(', ')} FROM read_files('/Volumes/catalog/schema/volume/${file.name}',
  format => 'csv', header => false, multiLine => true, escape => '"', nullValue => '${file.nullMark}', mode => 'FAILFAST',
  schema => '${schema}');

`;
}
