import { dialectNamed } from '../../engine/dialects/registry.ts';
import type { Work } from '../../engine/work.ts';
import { compareRows } from '../../formats/expected.ts';
import type { ClauseView } from '../clause-view.ts';
import { RunView } from '../run-view.ts';
import { align, type Alignment } from './alignment.ts';
import type { Comparison } from './comparison.ts';
import { variantOf, type Variant } from './variant.ts';

/** Two clauses whose rows have been lined up. */
export interface Sides extends Alignment {
  readonly left: ClauseView;
  readonly right: ClauseView;
}

/** The user's run and the one that it is compared with. */
export interface Pair {
  readonly variant: Variant;
  readonly run: RunView;
  /** The clause of `run` that stands for the user's. */
  readonly clause: number;
  /** Absent if the right side failed, or has no MATCH_RECOGNIZE. */
  readonly sides?: Sides;
  /** The rows of each result that the other lacks. */
  readonly onlyLeft: ReadonlySet<number>;
  readonly onlyRight: ReadonlySet<number>;
}

export function* pairOf(left: RunView, leftClause: number, comparison: Comparison): Work<Pair> {
  const variant = variantOf(left, leftClause, comparison);
  const run = yield* RunView.of(variant.sql, {
    ...left.options,
    dialect: dialectNamed(variant.dialect),
    delay: variant.delay,
  });
  const clause = Math.min(leftClause, run.clauses.length - 1);
  const [mine, theirs] = [left.script.result, run.script.result];
  if (!theirs) return { variant, run, clause, onlyLeft: new Set(), onlyRight: new Set() };

  const views = { left: left.clauses[leftClause], right: run.clauses[clause] };
  const hasSameRows = ['greediness', 'skip', 'within'].includes(comparison.kind);
  const sides =
    clause < 0 ? undefined : { ...views, ...(yield* align(views.left.run, views.right.run, hasSameRows)) };
  const difference = mine && (yield* compareRows(mine, theirs));
  const all = (count = 0): Set<number> => new Set(Array.from({ length: count }, (_, row) => row));
  if (!difference || difference.columnProblem)
    return { variant, run, clause, sides, onlyLeft: all(mine?.rowCount), onlyRight: all(theirs.rowCount) };
  return {
    variant,
    run,
    clause,
    sides,
    onlyLeft: new Set(difference.extra),
    onlyRight: new Set(difference.missing),
  };
}
