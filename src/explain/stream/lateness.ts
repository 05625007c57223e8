import { formatCount, plural } from '../../engine/wording.ts';
import { forEachRow, type Work } from '../../engine/work.ts';
import type { ClauseView } from '../clause-view.ts';
import { RunView } from '../run-view.ts';

const MOST_NAMED = 3;

/** Each match by what identifies it across runs: its first and last arrival, and its variables. */
function* matchesByKey({ run }: ClauseView): Work<Map<string, string>> {
  const found = new Map<string, string>();
  const { matches, stream } = run;
  yield* forEachRow(matches.count, (match) => {
    const [first, last] = [matches.start(match), matches.end(match) - 1].map((row) =>
      formatCount(stream!.arrivalOf(row) + 1),
    );
    let key = `${first} ${last}`;
    matches.forEachSegment(match, (label, from, to) => (key += ` ${label}x${to - from}`));
    found.set(key, first === last ? `arrival ${first}` : `from arrival ${first} to arrival ${last}`);
  });
  return found;
}

function missingFrom(others: Map<string, string>, matches: Map<string, string>): string[] {
  return [...matches].filter(([key]) => !others.has(key)).map(([, name]) => name);
}

function listed(names: readonly string[]): string {
  return `(${names.slice(0, MOST_NAMED).join('; ')}${names.length > MOST_NAMED ? '; …' : ''})`;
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
    lost.length > 0 && `${plural(lost.length, 'match is', 'matches are')} lost ${listed(lost)}`,
    created.length > 0 &&
      `${plural(created.length, 'match exists', 'matches exist')} only because of that ${listed(created)}`,
  ].filter(Boolean);
  return effects.length > 0 ? `${late}, so ${effects.join(', and ')}.` : `${late}, which changes no match.`;
}
