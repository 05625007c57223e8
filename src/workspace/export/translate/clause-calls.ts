import { PATTERN_FUNCTIONS, ROW_NUMBERS } from '../../../engine/compile/calls.ts';
import { NAVIGATION_SYNONYMS } from '../../../engine/compile/pattern-scope.ts';
import { isAggregate } from '../../../engine/dialects/review.ts';
import { NAVIGATIONS } from '../../../engine/syntax/keywords.ts';
import type { Call, MatchClause, SortItem } from '../../../engine/syntax/tree.ts';
import { nodesIn } from '../../../engine/syntax/walk.ts';
import { quote } from '../../../engine/wording.ts';
import { sql } from '../draft.ts';
import type { Translation } from './translation.ts';

/** Returns whether nothing more is to be done about the call. */
export function translateInClause(call: Call, clause: MatchClause, translation: Translation): boolean {
  const { name, span, nameSpan } = call;
  if (translation.isFor('flink')) translateForFlink(call, clause, translation);
  const synonym =
    call.over || isAggregate(call, translation.source.functions) ? undefined : NAVIGATION_SYNONYMS[name];
  if (call.args.length === 3 && NAVIGATIONS.includes(synonym ?? name))
    writeOutDefault(call, synonym ?? name, clause, translation);
  else if (synonym) {
    const isFinal = name.endsWith('_VALUE') && !call.semantics && clause.rowsPerMatch !== 'one';
    translation.change(
      nameSpan,
      isFinal ? `FINAL ${synonym}` : synonym,
      `calls ${quote(name)} ${quote(synonym)} inside the clause.`,
    );
  } else if (ROW_NUMBERS.includes(name)) {
    const isNested = nodesIn([clause.measures, clause.definitions], 'call').some(
      (outer) =>
        (NAVIGATIONS.includes(outer.name) || isAggregate(outer, translation.source.functions)) &&
        nodesIn(outer.args, 'call').includes(call),
    );
    if (isNested)
      translation.find(
        'refused',
        `${translation.title} has no ${quote(name)}. Number the rows before the clause.`,
        span,
      );
    else
      translation.change(span, 'COUNT(*)', `has no ${quote(name)}, but a running \`COUNT(*)\` is the same.`);
  } else if (call.orderBy && sortedBy(call, translation).length > 0) {
    translation.find(
      'refused',
      `${translation.title} takes no ORDER BY in an aggregate of the clause. Sort the values outside it.`,
      span,
    );
  } else if (call.orderBy && name === 'ARRAY_AGG' && !call.isDistinct && !call.filter) {
    const semantics = call.semantics && !translation.isFor('flink') ? `${call.semantics} ` : '';
    translation.change(
      span,
      sql`${semantics}ARRAY_AGG(${call.args[0]})`,
      'takes no ORDER BY here, and the rows are in that order anyway.',
    );
  }
  return synonym !== undefined || [...PATTERN_FUNCTIONS, ...ROW_NUMBERS].includes(name);
}

/** The ORDER BY of an aggregate, unless it only repeats that of the clause around it. */
export function sortedBy({ orderBy = [], span }: Call, translation: Translation): readonly SortItem[] {
  const keys = translation.clauseAround(span)?.orderBy ?? [];
  const keyOf = ({ expression, isDescending, nulls }: SortItem): string | undefined =>
    expression.kind === 'column'
      ? [expression.name.text.toUpperCase(), isDescending, nulls].join()
      : undefined;
  return orderBy.every((item, i) => keys[i] && keyOf(item) !== undefined && keyOf(item) === keyOf(keys[i]))
    ? []
    : orderBy;
}

/** The default stands in for a row that is not there, which shows in the column that orders the rows. */
function writeOutDefault(
  { args, span }: Call,
  name: string,
  { orderBy }: MatchClause,
  translation: Translation,
): void {
  const [value, offset, fallback] = args;
  const key = orderBy.at(0)?.expression;
  if (key?.kind !== 'column' || nodesIn(value, 'call').some((inner) => NAVIGATIONS.includes(inner.name))) {
    translation.find('refused', `${translation.title} takes no default in ${name}. Use COALESCE.`, span);
    return;
  }
  const variable = nodesIn(value, 'column')[0]?.qualifier;
  const isMissing = sql`${name}(${variable ? sql`${variable}.` : ''}${key.name}, ${offset}) IS NULL`;
  translation.change(
    span,
    sql`CASE WHEN ${isMissing} THEN ${fallback} ELSE ${name}(${value}, ${offset}) END`,
    `takes no default in ${name}.`,
  );
}

function translateForFlink(call: Call, { orderBy }: MatchClause, translation: Translation): void {
  const { name, args, span, nameSpan } = call;
  if (call.semantics === 'RUNNING') {
    const keyword = translation.tokens(span.from, nameSpan.from).at(-1)!;
    translation.change({ from: keyword.from, to: nameSpan.from }, '', 'has no RUNNING.');
  }
  const counted = name === 'COUNT' ? args.at(0) : undefined;
  const time = orderBy.at(0)?.expression;
  if (counted?.kind === 'star' && counted.qualifier && time?.kind === 'column') {
    translation.change(
      counted.span,
      sql`${counted.qualifier}.${time.name}`,
      'has no `COUNT(A.*)`, but can count a column that is never NULL.',
    );
  } else if (counted?.kind === 'number' && !call.isDistinct) {
    translation.change(counted.span, '*', 'counts rows only with `COUNT(*)` here.');
  }
}
