import type { Environment } from '../compile/evaluate.ts';
import type { Clause } from '../compile/plan.ts';
import type { Budget } from '../match/budget.ts';
import { Matches, type RowRange } from '../match/matches.ts';
import type { Observer } from '../match/observer.ts';
import { Search } from '../match/search.ts';
import { IntList } from '../values/int-list.ts';
import type { Work } from '../work.ts';
import { groupRows, listByGroup } from './groups.ts';
import { pick, type Relation } from './relation.ts';
import { sortRows } from './sort.ts';

/** One MATCH_RECOGNIZE on its input. It outlives the query, so that the page can look into it. */
export class ClauseRun {
  readonly clause: Clause;
  /** The input, partition after partition, each in order. Row numbers everywhere refer to this. */
  readonly rows: Relation;
  readonly environment: Environment;
  readonly longestPartition: number;
  /** Partition p runs from `bounds[p]` to `bounds[p + 1]`. */
  readonly bounds: Int32Array;
  readonly matches = new Matches();
  /** For each partition that has been searched to its end, how many matches there were by then. */
  private readonly matchBounds = new IntList();

  private constructor(clause: Clause, rows: Relation, bounds: Int32Array, subquery: Environment['subquery']) {
    this.clause = clause;
    this.rows = rows;
    this.bounds = bounds;
    this.environment = { rows, subquery };
    this.longestPartition = bounds.reduce(
      (longest, bound, i) => Math.max(longest, bound - bounds[Math.max(0, i - 1)]),
      0,
    );
  }

  static *arrange(clause: Clause, input: Relation, subquery: Environment['subquery']): Work<ClauseRun> {
    const { rows, bounds } = listByGroup(
      yield* groupRows(clause.partitionBy.map(input.column), input.rowCount),
    );
    yield* sortRows(rows, bounds, input, clause.orderBy);
    return new ClauseRun(clause, pick(input, rows), bounds, subquery);
  }

  get partitionCount(): number {
    return this.bounds.length - 1;
  }

  partition(index: number): RowRange {
    return { from: this.bounds[index], to: this.bounds[index + 1] };
  }

  /** The partition's part of `matches`, or null if the query failed before it was done. */
  matchesIn(partition: number): RowRange | null {
    if (partition >= this.matchBounds.length) return null;
    return {
      from: partition === 0 ? 0 : this.matchBounds.get(partition - 1),
      to: this.matchBounds.get(partition),
    };
  }

  /** A fresh matcher on these rows. */
  search(budget: Budget, observer?: Observer): Search {
    const { clause, environment, longestPartition } = this;
    return new Search({ clause, environment, longestPartition, budget, observer });
  }

  *findMatches(budget: Budget): Work<void> {
    const search = this.search(budget);
    for (let index = 0; index < this.partitionCount; index++) {
      yield* search.findAll(this.partition(index), this.clause.skip, this.matches);
      this.matchBounds.push(this.matches.count);
    }
  }
}
