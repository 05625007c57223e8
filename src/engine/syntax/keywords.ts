const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** Never a name without quotes. Kept short, since people name columns `value`, `match`, `time` and `end`. */
export const RESERVED = words(`
  AND AS BETWEEN BY CASE CREATE DISTINCT ELSE EXCEPT EXISTS FALSE FROM HAVING IN INSERT INTERSECT INTO IS JOIN
  MATCH_RECOGNIZE NOT NULL ON OR SELECT THEN TRUE UNION USING WHEN WHERE WITH
`);

/** Good names in general, but not as an alias without AS, where they would swallow the next clause. */
export const ENDS_AN_ITEM = words(`
  AFTER ALL CONNECT CROSS DEFINE END FETCH FULL GROUP INITIAL INNER LEFT LIKE LIMIT MEASURES MINUS MODEL NATURAL
  OFFSET ONE ORDER PARTITION PATTERN PIVOT QUALIFY RIGHT SEEK START SUBSET UNPIVOT VALUES WINDOW WITHIN
`);

export const NAVIGATIONS: readonly string[] = ['FIRST', 'LAST', 'PREV', 'NEXT'];

/** The names that `findUnit` knows. Highlighting asks here, so that the page need not load the calendar. */
export function isUnitWord(word: string): boolean {
  return /^(YEAR|QUARTER|MONTH|WEEK|DAY|HOUR|MINUTE|(MILLI|MICRO)?SECOND)S?$/i.test(word);
}
