import { evaluatorOf } from '../compile/evaluate.ts';
import { Mapping } from '../match/mapping.ts';
import { NO_ROW } from '../match/match-so-far.ts';
import { isExcluded } from '../match/matches.ts';
import { patternEnvironment } from '../match/navigation.ts';
import { ColumnBuilder, gather, type Column } from '../values/column.ts';
import { IntList } from '../values/int-list.ts';
import { forEachRow, type Work } from '../work.ts';
import type { ClauseRun } from './clause-run.ts';
import { checkRowCount, lazily, pick, sequence, type Origin, type Relation } from './relation.ts';
import { sortRows } from './sort.ts';
import type { StreamRun } from './stream-run.ts';

const UNMATCHED = -1;

/** For each row of the output, the input row that it shows and the match that it belongs to. */
interface Layout {
  readonly rows: Int32Array;
  readonly matches: Int32Array;
}

/** The rows that the clause gives, once its matches are found. */
export function* clauseOutput(run: ClauseRun): Work<Relation> {
  const { clause } = run;
  const layout = yield* layOut(run);
  const measures = yield* computeMeasures(run, layout);
  const origin = (output: number): Origin => {
    const [row, match] = [layout.rows[output], layout.matches[output]];
    const table = clause.rowsPerMatch === 'one' ? undefined : run.rows.origin(row).table;
    return { table, match: { clause, row, match: match === UNMATCHED ? null : match } };
  };
  const column = lazily(
    (index) => measures[index] ?? gather(run.rows.column(clause.output[index] as number), layout.rows),
  );
  const output = { rowCount: layout.rows.length, column, origin };
  return run.stream && run.partitionCount > 1 ? yield* inOrderOfEmission(output, run.stream) : output;
}

/** A stream has one row for each match, and its partitions take turns. */
function* inOrderOfEmission(output: Relation, stream: StreamRun): Work<Relation> {
  const { rowCount } = output;
  const matches = sequence(0, rowCount);
  const numbers = new Float64Array(rowCount).map((_, match) => stream.emittedAt(match));
  const key = { column: 0, isDescending: false, nullsFirst: false };
  yield* sortRows(matches, [0, rowCount], { rowCount, column: () => ({ kind: 'numbers', numbers }) }, [key]);
  return pick(output, matches);
}

function* layOut({ clause, matches, rows: input }: ClauseRun): Work<Layout> {
  const { rowsPerMatch } = clause;
  const [rows, owners] = [new IntList(), new IntList()];
  const add = (from: number, to: number, match: number): void => {
    checkRowCount(rows.length + to - from);
    for (let row = from; row < to; row++) {
      rows.push(row);
      owners.push(match);
    }
  };
  let coveredUpTo = 0;
  yield* forEachRow(matches.count, (match) => {
    const [start, end] = [matches.start(match), matches.end(match)];
    if (rowsPerMatch === 'withUnmatched') add(coveredUpTo, start, UNMATCHED);
    coveredUpTo = Math.max(coveredUpTo, end, start + 1);
    if (rowsPerMatch === 'one' || (start === end && rowsPerMatch !== 'omitEmpty'))
      add(start, start + 1, match);
    else matches.forEachSegment(match, (label, from, to) => add(from, isExcluded(label) ? from : to, match));
  });
  if (rowsPerMatch === 'withUnmatched') add(coveredUpTo, input.rowCount, UNMATCHED);
  return { rows: rows.toArray(), matches: owners.toArray() };
}

const MAPPED_ROWS_PER_SLICE = 50_000;

/** A column for each measure, at its index in the output. */
function* computeMeasures(run: ClauseRun, layout: Layout): Work<(Column | undefined)[]> {
  const { clause, matches } = run;
  const mapping = new Mapping(run.longestPartition);
  const environment = patternEnvironment(clause, run.environment, mapping);
  const outputs = clause.output.map((expr) =>
    typeof expr === 'number'
      ? undefined
      : { evaluate: evaluatorOf(expr, environment), values: new ColumnBuilder(layout.rows.length) },
  );
  const measures = outputs.filter((measure) => measure !== undefined);

  let [partition, loaded, effort] = [0, UNMATCHED, 0];
  for (let output = 0; output < layout.rows.length; output++) {
    const match = layout.matches[output];
    if (match !== UNMATCHED && match !== loaded) {
      while (matches.start(match) >= run.bounds[partition + 1]) partition++;
      mapping.load(run.partition(partition), matches, match, match - run.matchesIn(partition)!.from + 1);
      if (run.stream) mapping.time = run.stream.rowtimeOf(match);
      loaded = match;
      effort += mapping.end - mapping.start;
    }
    const current =
      mapping.start === mapping.end
        ? NO_ROW
        : clause.rowsPerMatch === 'one'
          ? mapping.end - 1
          : layout.rows[output];
    for (const { evaluate, values } of measures) values.push(match === UNMATCHED ? null : evaluate(current));
    if (++effort < MAPPED_ROWS_PER_SLICE) continue;
    effort = 0;
    yield { stage: 'computing', fraction: output / layout.rows.length };
  }
  return outputs.map((measure) => measure?.values.finish());
}
