import type { ClauseRun } from '../../engine/execute/clause-run.ts';
import { partitionLabel } from '../../engine/match/search.ts';
import { RESERVED } from '../../engine/syntax/keywords.ts';
import { readerOf } from '../../engine/values/column.ts';
import { compareValues } from '../../engine/values/compare.ts';
import { formatCount, plural, quote } from '../../engine/wording.ts';
import { forEachRow, type Work } from '../../engine/work.ts';
import { chartValues } from '../chart-values.ts';
import type { ClauseView } from '../clause-view.ts';
import { insertion, setSubclause } from '../edits.ts';
import { testedColumns } from '../scene.ts';
import { fix, type Advice, type Fix } from './advice.ts';

/** The name of a column as a query must write it. Flink reserves so many words that it always gets quotes. */
function spell(name: string, { stream }: ClauseRun): string {
  const isPlain = !stream && /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) && !RESERVED.has(name.toUpperCase());
  return isPlain ? name : `\`${name.replaceAll('`', '``')}\``;
}

const MOST_TIES_EXAMINED = 200;

/** Rows whose order the query leaves open, so that another engine, or another day, may give another answer. */
export function* orderingAdvice(view: ClauseView): Work<Advice[]> {
  const { run } = view;
  const { syntax, orderBy, inputFields, partitionBy } = run.clause;
  if (run.longestPartition < 2 || run.stream?.timeKind === 'processing') return [];
  if (orderBy.length === 0) {
    const message =
      'Rowex takes the rows as they were pasted. A database takes them in any order that suits it, so its answer can change from run to run.';
    return [
      {
        code: 'NO_ORDER',
        isWarning: true,
        span: syntax.keywordSpan,
        title: 'No ORDER BY',
        message,
        fixes: [],
      },
    ];
  }

  const keys = orderBy.map(({ column }) => readerOf(run.rows.column(column)));
  const ties: number[] = [];
  let [count, partition] = [0, 0];
  yield* forEachRow(run.rows.rowCount, (row) => {
    if (row === run.bounds[partition]) partition++;
    else if (keys.every((key) => compareValues(key(row - 1), key(row)) === 0) && count++ < MOST_TIES_EXAMINED)
      ties.push(row);
  });
  if (count === 0) return [];

  const [row] = ties;
  const number = row - run.bounds[view.partitionOf(row)];
  const label = partitionLabel(run, row);
  const example = `Rows ${formatCount(number)} and ${formatCount(number + 1)}${label && ` of ${label}`} both have ${quote(chartValues(run, orderBy[0].column).textAt(row))}`;
  const effect = run.stream
    ? 'Flink takes such rows as they arrive'
    : 'A database may put such rows in either order';
  const breakers = inputFields.flatMap(({ name }, column) => {
    const read = readerOf(run.rows.column(column));
    return ties.every((tie) => compareValues(read(tie - 1), read(tie)) !== 0)
      ? [{ name: spell(name, run), column }]
      : [];
  });
  const tested = testedColumns(run.clause);
  const keyLike =
    partitionBy.length === 0
      ? breakers.find(({ column }) => inputFields[column].type.kind === 'text' && !tested.has(column))
      : undefined;
  const fixes: Fix[] = breakers
    .slice(0, 2)
    .map(({ name }) => fix(`Also order by ${name}`, insertion(syntax.spans.orderBy!.to, `, ${name}`)));
  if (keyLike)
    fixes.unshift(
      fix(
        `Partition by ${keyLike.name}`,
        setSubclause(syntax, view.sql, 'partitionBy', 'PARTITION BY ', keyLike.name),
      ),
    );
  const hint = keyLike ? ' There is no PARTITION BY: if these rows belong to different series, add one.' : '';
  const message = `${example}. ${effect}, so the matches can change from run to run.${hint}`;
  return [
    {
      code: 'TIES',
      isWarning: true,
      span: syntax.spans.orderBy!,
      title: `${plural(count, 'tie')} in ORDER BY`,
      message,
      fixes,
    },
  ];
}
