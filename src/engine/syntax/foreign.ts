// Constructs that Rowex knows and does not run. The parser looks here before it reports a syntax error.

export const unsupported = (what: string, wayRound: string): string =>
  `${what} is not supported. ${wayRound}`;
const GIVE_ROWS = 'Run that part elsewhere, and give its rows as a table.';

export const RECURSION = unsupported('A recursive query (WITH RECURSIVE)', GIVE_ROWS);
export const PROCEDURES = unsupported('Procedural code', 'Keep only CREATE, INSERT and the query.');
export const TIME_ZONES = 'Time zones are not supported. Times are in UTC: add an interval to shift one.';
export const TIME_WINDOWS =
  'The time windows TUMBLE, HOP, CUMULATE and SESSION are not supported. Group by the start of the period instead.';
export const JSON_PATHS =
  'JSON paths and array subscripts are not supported. Give the value a column of its own.';
export const WINDOW_PATTERNS =
  'A row pattern in a WINDOW clause or in OVER is not supported. Write it as MATCH_RECOGNIZE in FROM.';
export const LINE_NUMBERS =
  'This is copied from SQL*Plus. Remove its `SQL>` prompts, and the line numbers at the left.';

/** Tokens with spaces between them and commas between alternatives, and what to say about them. */
const CONSTRUCTS: readonly (readonly [string, string])[] = [
  ['SQL >', LINE_NUMBERS],
  [
    '{ {,{ %,$ {',
    'This is a template, such as dbt’s `{{ ref(…) }}`. Put the name or the value that it stands for here.',
  ],
  ['{ \\,\\ }', 'This is a JDBC escape, such as `{\\?\\}`. Remove the braces and the backslashes.'],
  ['CONNECT BY,START WITH', unsupported('CONNECT BY', GIVE_ROWS)],
  ['WITH RECURSIVE', RECURSION],
  [
    'MODEL DIMENSION,MODEL PARTITION,MODEL RETURN,MODEL IGNORE,MODEL KEEP,MODEL UNIQUE,MODEL MAIN,MODEL REFERENCE',
    unsupported('MODEL', GIVE_ROWS),
  ],
  ['PIVOT (,PIVOT XML', unsupported('PIVOT', 'Use GROUP BY, with `MAX(CASE WHEN … END)` for each column.')],
  ['UNPIVOT', unsupported('UNPIVOT', 'Use UNION ALL, with a SELECT for each column.')],
  [
    'OPTIONS (',
    unsupported('OPTIONS, such as `use_longest_match`,', 'Put the longer alternative first in PATTERN.'),
  ],
  ['| >', unsupported('Pipe syntax, `|>`,', 'Write `SELECT … FROM …`.')],
  ['LIMIT DURATION', unsupported('LIMIT DURATION', 'Write WITHIN and an interval after PATTERN.')],
  ['AT TIME ZONE,WITH TIME ZONE', TIME_ZONES],
  ['TABLE ( TUMBLE,TABLE ( HOP,TABLE ( CUMULATE,TABLE ( SESSION,TUMBLE (,HOP (', TIME_WINDOWS],
  ['TABLE (', unsupported('A table function', GIVE_ROWS)],
  [
    'LATERAL,CROSS APPLY,OUTER APPLY',
    unsupported('LATERAL or APPLY', 'Use a join, or a subquery in the select list.'),
  ],
  [
    'ASOF JOIN,FOR SYSTEM_TIME',
    unsupported('A join as of a time', 'Use a subquery with ORDER BY and LIMIT 1.'),
  ],
  ['SEMI JOIN,ANTI JOIN', unsupported('A SEMI or ANTI join', 'Use EXISTS or NOT EXISTS.')],
  ['( + )', unsupported('The outer join mark `(+)`', 'Write LEFT JOIN.')],
  [
    'ANY ( SELECT,ALL ( SELECT,SOME ( SELECT',
    unsupported('A comparison with ANY or ALL', 'Use IN or EXISTS.'),
  ],
  ['* EXCEPT,* EXCLUDE,* REPLACE', unsupported('`*` with EXCEPT, EXCLUDE or REPLACE', 'List the columns.')],
  [
    'EXCLUDE CURRENT,EXCLUDE GROUP,EXCLUDE TIES',
    unsupported('EXCLUDE in a frame', 'Use the frames on both sides.'),
  ],
  ['KEEP (', unsupported('KEEP', 'Use MIN_BY or MAX_BY.')],
  ['GROUPING SETS', unsupported('GROUPING SETS', 'Use UNION ALL of the groupings.')],
  ['SELECT TOP', unsupported('TOP', 'Put LIMIT at the end.')],
  ['RLIKE,REGEXP,SIMILAR TO', unsupported('A regular expression (RLIKE, REGEXP, SIMILAR TO)', 'Use LIKE.')],
  ['DECLARE,EXECUTE IMMEDIATE', PROCEDURES],
  ['CREATE SEQUENCE,REPLACE SEQUENCE', unsupported('A sequence', 'Use ROW_NUMBER.')],
  ['WITH OFFSET', unsupported('WITH OFFSET', 'Use ROW_NUMBER.')],
  ['WITH TIES', unsupported('WITH TIES', 'Use RANK.')],
  ['ON OVERFLOW', unsupported('ON OVERFLOW', 'Remove it.')],
  ['GROUP BY ALL', unsupported('GROUP BY ALL', 'List the columns.')],
  ['ARRAY [', unsupported('An ARRAY literal', 'Use IN with a list, or VALUES.')],
  ['- >,[,JSON_TABLE (', JSON_PATHS],
];

/** What to say if one of the constructs starts where `at` looks, and how many tokens name it. */
export function foreignConstruct(
  at: (keys: string) => boolean,
): { message: string; length: number } | undefined {
  for (const [spellings, message] of CONSTRUCTS) {
    const found = spellings.split(',').find(at);
    if (found) return { message, length: found.split(' ').length };
  }
  return undefined;
}

export function parameterMessage(text: string): string {
  if (/^\$\d/.test(text))
    return unsupported(
      'A column or a parameter by position',
      'Write its name, such as `column1`, or its value.',
    );
  return `\`${text}\` is a parameter, which another program fills in. Put its value here.`;
}
