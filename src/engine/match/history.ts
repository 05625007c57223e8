import { partsOf, type Clause, type Expr, type Navigation } from '../compile/plan.ts';
import { QueryError } from '../errors.ts';
import type { Mapping } from './mapping.ts';
import { NO_ROW } from './match-so-far.ts';

/**
 * What the conditions read besides the row under test and its neighbours: nothing, the row at which
 * the attempt started, or the labels that earlier rows were given. This decides when two paths that
 * reach the same place in the pattern, on the same row, are sure to end alike.
 */
export type History = 'none' | 'start' | 'labels';

function conditionParts({ variables }: Clause): Expr[] {
  return variables.flatMap(({ condition }) => (condition ? partsOf(condition) : []));
}

function readsClassifier(expr: Expr): boolean {
  return partsOf(expr).some(({ kind }) => kind === 'classifier');
}

function historyOfPart(expr: Expr): History {
  if (expr.kind === 'matchNumber') return 'start';
  if (expr.kind === 'aggregate')
    return expr.over!.set.name !== null || readsClassifier(expr) ? 'labels' : 'start';
  if (expr.kind !== 'navigation') return 'none';
  if (expr.from === 'current') return expr.shift < 0 && readsClassifier(expr) ? 'labels' : 'none';
  return expr.set.name !== null || readsClassifier(expr) ? 'labels' : 'start';
}

export function historyOf(clause: Clause): History {
  const kinds = conditionParts(clause).map(historyOfPart);
  return kinds.includes('labels') ? 'labels' : clause.within || kinds.includes('start') ? 'start' : 'none';
}

/**
 * Within one attempt, two paths that have mapped the rows before `row` are interchangeable if they get
 * the same key. Gives null where it cannot tell.
 */
export type HistoryKey = (row: number) => string | null;

/** `mapping` must be the one that the conditions were built on. */
export function historyKey(clause: Clause, mapping: Mapping): HistoryKey {
  const navigations = conditionParts(clause)
    .filter((part): part is Navigation => part.kind === 'navigation' && historyOfPart(part) === 'labels')
    .map((navigation) => navigationKey(navigation, mapping));
  return (row) => {
    let key = '';
    for (const keyOfNavigation of navigations) key += `${keyOfNavigation(row - 1)};`;
    const length = row - mapping.start;
    for (const track of mapping.aggregateTracks) {
      try {
        track.catchUp(length);
      } catch (error) {
        // The error belongs to a condition that may never be tested.
        if (error instanceof QueryError) return null;
        throw error;
      }
      const state = track.states[length];
      if (track.folding.isDistinct || (typeof state === 'object' && state !== null)) return null;
      key += `${typeof state === 'string' ? JSON.stringify(state) : state}/${track.counts[length]};`;
    }
    return key;
  };
}

/** The mapped rows that the navigation can still come to, and their labels if it reads those. */
function navigationKey(navigation: Navigation, mapping: Mapping): (upTo: number) => string {
  const { set, from, offset, shift } = navigation;
  const needsLabels = readsClassifier(navigation);
  const countUpTo = mapping.counter(set);
  const findFirst = mapping.finder(set, 'first', offset);
  const findLast = mapping.finder(set, 'last', 0);
  return (upTo) => {
    const labelAt = (row: number): number => (row > upTo ? -1 : mapping.variableAt(row));
    const describe = (row: number): string =>
      needsLabels && row !== NO_ROW ? `${row}:${labelAt(row + shift)},` : `${row},`;
    let key = '';
    if (from === 'first') key = `${Math.min(countUpTo(upTo), offset)},${describe(findFirst(upTo))}`;
    if (from === 'last') {
      let row = findLast(upTo);
      for (let back = 0; back <= offset && row !== NO_ROW; back++, row = findLast(row - 1))
        key += describe(row);
    }
    // A row that is yet to be mapped can look back at these.
    if (needsLabels)
      for (let row = Math.max(mapping.start, upTo + 1 + shift); row <= upTo; row++) key += `${labelAt(row)}.`;
    return key;
  };
}
