import { tokenize } from '../syntax/tokens.ts';
import { unsupported, type Remarks } from './review.ts';

/** The spellings of BigQuery and Snowflake that leave no trace in the tree. */
export function* checkForeignSpellings(sql: string, title: string): Remarks {
  if (!/#|\/\/|unnest/i.test(sql)) return;
  for (const { kind, key, text, from, to } of tokenize(sql)) {
    if (kind === 'comment' && /^(#|\/\/)/.test(text)) {
      yield unsupported(`${title} starts a comment with \`--\`, not with \`#\` or \`//\`.`, { from, to });
    } else if (key === 'UNNEST') {
      yield unsupported(
        `${title} has no UNNEST of a list of structs. Write \`(VALUES (1, 'a')) AS t (id, name)\`.`,
        { from, to },
      );
    }
  }
}
