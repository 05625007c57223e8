import { quote } from '../../engine/wording.ts';
import type { Work } from '../../engine/work.ts';
import { flexibleRepeats, waysOf } from '../choices.ts';
import { Inspector } from '../steps/inspector.ts';
import { replayOf } from '../steps/navigate.ts';
import type { Comparison } from './comparison.ts';
import type { Pair, Sides } from './pair.ts';

const REASONS: Record<Exclude<Comparison['kind'], 'greediness'>, string> = {
  skip: 'no match can start on a row that one strategy passes over and the other tries',
  within: 'every match that is preferred fits in the time limit',
  dialect: 'nothing in this query and data is among the things that the two read differently',
  delay: 'the rows that one delay drops and the other keeps change no match',
  query: 'both queries give every row the same variables',
};

/** Says that the two sides classify a partition alike, and why. */
export function* agreement(
  { variant: { comparison }, onlyLeft, onlyRight }: Pair,
  sides: Sides,
  partition: number,
): Work<string> {
  const { run } = sides.left;
  const where = run.partitionCount > 1 ? ' in this partition' : '';
  const matches = run.matchesIn(partition);
  const reason =
    matches && matches.from === matches.to
      ? 'neither finds a match'
      : comparison.kind === 'greediness'
        ? yield* onGreed(sides, partition, comparison.quantifier)
        : REASONS[comparison.kind];
  const differsOnlyInResult = onlyLeft.size + onlyRight.size > 0 && !sides.differs.includes(1);
  return `The two runs agree on every row${where}: ${reason}.${differsOnlyInResult ? ' Their results still differ, in the rows that are marked below.' : ''}`;
}

const MOST_STEPS = 5_000_000;

/** Greed decides only on a row that fits both a loop and what follows it. Between them, the two runs try both. */
function* onGreed({ left, right }: Sides, partition: number, quantifier: number | undefined): Work<string> {
  const { clause } = left.run;
  const repeats = flexibleRepeats(clause.syntax.pattern).filter(
    (_, index) => quantifier === undefined || index === quantifier,
  );
  const rows = left.run.partition(partition);
  const fits = clause.variables.map(() => new Set<number>());
  for (const view of [left, right]) {
    let steps = 0;
    yield* replayOf(view, partition).scan(0, ({ kind, outcome, row, variable }) => {
      if (kind === 'test' && outcome === true) fits[variable].add(row);
      return ++steps > MOST_STEPS;
    });
  }
  const nameOf = (variable: number): string => clause.variables[variable].name;
  const contests = repeats.flatMap((repeat) => {
    const [again, leaving] = Object.values(waysOf(clause, repeat)).map((ways) =>
      ways.filter((way) => way !== 'end'),
    );
    return again.flatMap((a) => leaving.filter((b) => b !== a).map((b) => [a, b]));
  });
  for (const [a, b] of contests) {
    const row = [...fits[a]].find((candidate) => fits[b].has(candidate));
    if (row === undefined) continue;
    return `${new Inspector(left, rows).row(row)} fits both ${quote(nameOf(a))} and ${quote(nameOf(b))}, but only one way through it leads to a match`;
  }
  if (contests.length === 0) return 'no loop ever has another row that it could take';
  const pairs = contests
    .slice(0, 3)
    .map((pair) => pair.map((variable) => quote(nameOf(variable))).join(' and '));
  return `no row fits both ${pairs.join(', or both ')}, so a loop never has a choice of where to stop`;
}
