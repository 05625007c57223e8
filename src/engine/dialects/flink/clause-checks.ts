import type { Expression, MatchClause } from '../../syntax/tree.ts';
import { nodesIn } from '../../syntax/walk.ts';
import { findUnit } from '../../values/intervals.ts';
import { quote } from '../../wording.ts';
import { hasAlias, remark, tokensAt, unsupported, type Remarks } from '../review.ts';

/** Which subclauses Flink needs, and what it takes in each. */
export function* checkClause(clause: MatchClause, sql: string): Remarks {
  yield* checkKeys(clause);
  yield* checkMeasures(clause, sql);
  if (clause.rowsPerMatch !== 'one') {
    yield unsupported(
      'Flink has only ONE ROW PER MATCH. To see every row, collect them in a measure such as `ARRAY_AGG(id)`.',
      clause.spans.rowsPerMatch!,
    );
  }
  if (clause.within) yield* checkWithin(clause.within, sql);
  yield* checkSubsets(clause);
  for (const { span } of nodesIn([clause.measures, clause.definitions], 'subquery')) {
    yield unsupported(
      'Flink takes no subquery inside MATCH_RECOGNIZE. Make its value a column of the input.',
      span,
    );
  }
  const roots = [
    ...clause.measures.map(({ expression }) => expression),
    ...clause.definitions.map(({ condition }) => condition),
  ];
  for (const { span } of roots.filter((root) => root.kind === 'truth' && root.value === null)) {
    yield unsupported('Flink needs a type for this NULL, as in `CAST(NULL AS BOOLEAN)`.', span);
  }
}

function* checkKeys({ partitionBy, orderBy, keywordSpan }: MatchClause): Remarks {
  if (orderBy.length === 0) {
    yield unsupported(
      'Flink needs ORDER BY, with the event time or `proctime` as its first key.',
      keywordSpan,
    );
  } else if (orderBy[0].isDescending) {
    yield unsupported(
      'A stream runs forward in time, so its first ORDER BY key cannot be DESC. Mirror the pattern instead.',
      orderBy[0].expression.span,
    );
  }
  for (const key of [...partitionBy, ...orderBy.map(({ expression }) => expression)]) {
    if (key.kind === 'column') continue;
    yield unsupported(
      'Flink takes only columns as keys here. Compute this in a subquery, and use its name.',
      key.span,
    );
  }
  for (const { expression } of orderBy.filter(({ nulls }) => nulls)) {
    yield unsupported(
      'Flink takes no NULLS FIRST or NULLS LAST here. Remove it: NULL counts as lowest.',
      expression.span,
    );
  }
}

function* checkMeasures({ partitionBy, measures, keywordSpan }: MatchClause, sql: string): Remarks {
  if (measures.length === 0) {
    yield unsupported('Flink needs MEASURES. Add one, such as `MEASURES COUNT(*) AS n`.', keywordSpan);
  }
  for (const { expression } of measures.filter((measure) => !hasAlias(sql, measure))) {
    yield remark('UNNAMED_MEASURE', 'Flink needs `AS` and a name after each measure.', expression.span);
  }
  const outputs = [
    ...partitionBy.flatMap((key) => (key.kind === 'column' ? key.name : [])),
    ...measures.flatMap(({ name }) => name ?? []),
  ];
  const seen = new Set<string>();
  for (const { text, span } of outputs) {
    if (seen.has(text)) {
      yield remark(
        'DUPLICATE_NAME',
        `The clause already outputs ${quote(text)}, and Flink needs each name once. Rename or remove this one.`,
        span,
      );
    }
    seen.add(text);
  }
}

function* checkWithin(within: Expression, sql: string): Remarks {
  if (within.kind !== 'interval' || tokensAt(sql, within.span)[1].kind !== 'string') {
    yield remark(
      'BAD_WITHIN',
      "Flink's WITHIN takes one interval with its number in quotes, as in `INTERVAL '10' MINUTE`.",
      within.span,
    );
  } else if (within.units.some((unit) => findUnit(unit)?.type.kind === 'months')) {
    yield remark(
      'BAD_WITHIN',
      "Flink's WITHIN needs a fixed length. Write it in days, as in `INTERVAL '30' DAY`.",
      within.span,
    );
  }
}

function* checkSubsets({ subsets, definitions, skip }: MatchClause): Remarks {
  const uses = [
    ...nodesIn(definitions, 'column').flatMap(({ qualifier }) => qualifier ?? []),
    ...(skip && 'variable' in skip ? [skip.variable] : []),
  ];
  for (const { text, span } of uses) {
    if (!subsets.some(({ name }) => name.text === text)) continue;
    yield unsupported(`Flink cannot use the subset ${quote(text)} here. Name one of its variables.`, span);
  }
}
