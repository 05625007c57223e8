import type { Call, Expression } from '../../../engine/syntax/tree.ts';
import { joined, sql, type Piece } from '../draft.ts';
import type { Translation } from './translation.ts';

/** Each engine departs from Rowex at one edge. Gives nothing where a constant shows that the call stays clear of it. */
export function substring(
  [text, position, length]: readonly (Expression | undefined)[],
  translation: Translation,
  { name, span }: Call,
): Piece | false {
  if (!text || !position) return false;
  // NaN, which passes no test, for what the data decides.
  const valueOf = (node: Expression): number => {
    const expr = translation.meanings.of(node);
    return expr?.kind === 'constant' ? Number(expr.value) : NaN;
  };
  const written = (reason: string, from: Piece, count: Piece | undefined = length): Piece => {
    translation.explain(span, reason, 'mayDiffer');
    return sql`${name}(${joined(count ? [text, from, count] : [text, from], ', ')})`;
  };
  const start = valueOf(position);
  if (translation.isFor('trino')) {
    if (start > 0 || start < 0) return false;
    return written(
      `gives empty text for ${name} from position 0, which here is the start.`,
      start === 0 ? '1' : sql`CASE WHEN ${position} = 0 THEN 1 ELSE ${position} END`,
    );
  }
  if (translation.isFor('databricks')) {
    if (start >= 0) return false;
    return written(
      `gives a part of the text for ${name} from before its start, where Rowex gives empty text.`,
      sql`CASE WHEN ${position} < -LENGTH(${text}) THEN LENGTH(${text}) + 1 ELSE ${position} END`,
    );
  }
  if (!length || valueOf(length) >= 0) return false;
  return written(
    `gives NULL for ${name} of a negative length, where Rowex gives empty text.`,
    position,
    sql`CASE WHEN ${length} < 0 THEN 0 ELSE ${length} END`,
  );
}
