import { partitionLabel } from '../../engine/match/search.ts';
import { plural } from '../../engine/wording.ts';
import { forEachRow, type Work } from '../../engine/work.ts';
import type { ClauseView } from '../clause-view.ts';
import { RunView } from '../run-view.ts';

import { timeText } from './telling.ts';

const MOST_NAMED = 2;

/** Each match by what identifies it across runs: its first and last arrival, and its variables. */
function* matchesByKey({ run }: ClauseView): Work<Map<string, number>> {
  const found = new Map<string, number>();
  const { matches, stream } = run;
  yield* forEachRow(matches.count, (match) => {
    const [first, last] = [matches.start(match), matches.end(match) - 1].map((row) => stream!.arrivalOf(row));
    let key = `${first} ${last}`;
    matches.forEachSegment(match, (label, from, to) => (key += ` ${label}x${to - from}`));
    found.set(key, match);
  });
  return found;
}

function missingFrom(others: Map<string, number>, matches: Map<string, number>): number[] {
  return [...matches].filter(([key]) => !others.has(key)).map(([, match]) => match);
}

/** `(account = kim, 10:00:00 to 10:00:06)` */
function listed({ run }: ClauseView, matches: readonly number[]): string {
  const stream = run.stream!;
  const timeOf = (row: number): string => timeText(stream, stream.arrivals.at(stream.arrivalOf(row)).time);
  const names = matches.slice(0, MOST_NAMED).map((match) => {
    const [first, last] = [run.matches.start(match), run.matches.end(match) - 1];
    return `${run.partitionCount > 1 ? `${partitionLabel(run, first)}, ` : ''}${timeOf(first)}${last > first ? ` to ${timeOf(last)}` : ''}`;
  });
  return `(${names.join('; ')}${matches.length > MOST_NAMED ? '; …' : ''})`;
}

/** What the late rows cost, found by running again with the smallest delay that drops none. */
export function* latenessOf(view: RunView, clause: number): Work<string> {
  const { lateCount, smallestDelay } = view.clauses[clause].run.stream!.arrivals;
  if (lateCount === 0) return 'No row is late.';
  const late = `${plural(lateCount, 'row is', 'rows are')} late`;
  const patient = yield* RunView.of(view.sql, { ...view.options, delay: smallestDelay });
  if (patient.script.error)
    return `${late}. With every row in, the query fails: ${patient.script.error.message}`;
  const [actual, ideal] = [
    yield* matchesByKey(view.clauses[clause]),
    yield* matchesByKey(patient.clauses[clause]),
  ];
  const [lost, created] = [missingFrom(actual, ideal), missingFrom(ideal, actual)];
  const effects = [
    lost.length > 0 &&
      `${plural(lost.length, 'match is', 'matches are')} lost ${listed(patient.clauses[clause], lost)}`,
    created.length > 0 &&
      `${plural(created.length, 'match exists', 'matches exist')} only because of that ${listed(view.clauses[clause], created)}`,
  ].filter(Boolean);
  return effects.length > 0 ? `${late}, so ${effects.join(', and ')}.` : `${late}, which changes no match.`;
}
