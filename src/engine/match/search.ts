import { QueryError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { valueAt } from '../values/column.ts';
import { firstWhere } from '../values/int-list.ts';
import { toText } from '../values/render.ts';
import { formatCount, quoteAll } from '../wording.ts';
import type { Progress, Work } from '../work.ts';
import { Backtracker, type MatcherSetup } from './backtracker.ts';
import type { Matches, RowRange } from './matches.ts';
import { SkipError, resumeRow, type Skip } from './skip.ts';

/** The values that the rows of a partition share: `card = 4417`. Empty with no PARTITION BY. */
export function partitionLabel(
  { clause, environment }: Pick<MatcherSetup, 'clause' | 'environment'>,
  row: number,
): string {
  const describe = (column: number): string => {
    const { name, type } = clause.inputFields[column];
    const value = valueAt(environment.rows.column(column), row);
    const text = toText(value, type);
    return `${name} = ${value !== null && /^(null)?$/i.test(text.trim()) ? `'${text}'` : text}`;
  };
  return clause.partitionBy.map(describe).join(', ');
}

/** Matches that a skip strategy did not emit. */
export interface Skipped {
  readonly candidates: Matches;
  /** For each candidate, the emitted match whose skip passed over it. */
  readonly by: number[];
}

/** Runs the matcher from start row to start row, as AFTER MATCH SKIP directs. */
export class Search {
  private readonly setup: MatcherSetup;
  private readonly matcher: Backtracker;

  constructor(setup: MatcherSetup) {
    this.setup = setup;
    this.matcher = new Backtracker(setup);
  }

  /** Adds the partition's matches to `found`. If the skip fails, the last of them is the one that it failed on. */
  *findAll(partition: RowRange, skip: Skip, found: Matches): Work<void> {
    const { matcher } = this;
    const { mapping } = matcher;
    for (let start = partition.from, number = 1; start < partition.to;) {
      matcher.begin(partition, start, number);
      let outcome = matcher.advance();
      for (; outcome !== 'matched' && outcome !== 'failed'; outcome = matcher.advance())
        yield this.pause(outcome);
      if (outcome === 'failed') {
        start++;
        continue;
      }
      const resume = resumeRow(skip, mapping);
      this.keep(found, resume);
      if (resume <= start) {
        const label = partitionLabel(this.setup, start);
        throw new SkipError(this.setup.clause, skip, mapping, label && ` for ${label}`);
      }
      this.setup.observer?.match(start, mapping.end, resume);
      start = resume;
      number++;
    }
  }

  /**
   * The matches that a skip passed over: the preferred one at each start row in `view` that was never
   * tried. `emitted` is what `findAll` found in this partition alone. Adds to `skipped` as it goes,
   * so that a spent budget leaves what was found until then.
   */
  *findSkipped(partition: RowRange, emitted: Matches, view: RowRange, skipped: Skipped): Work<void> {
    const first = firstWhere(0, emitted.count, (match) => emitted.resume(match) > view.from);
    for (let match = first; match < emitted.count && emitted.start(match) < view.to; match++) {
      const to = Math.min(view.to, emitted.resume(match));
      for (let start = Math.max(view.from, emitted.start(match) + 1); start < to; start++) {
        // Had it been tried, it would have been the next match.
        this.matcher.begin(partition, start, match + 2);
        let outcome = this.matcher.advance();
        for (; outcome !== 'matched' && outcome !== 'failed'; outcome = this.matcher.advance())
          yield this.pause(outcome);
        if (outcome === 'failed') continue;
        this.keep(skipped.candidates, start + 1);
        skipped.by.push(match);
      }
    }
  }

  private keep(found: Matches, resume: number): void {
    const { start, end, labels } = this.matcher.mapping;
    found.add(start, end, labels, resume);
    if (found.segmentCount <= LIMITS.matchSegments) return;
    const limit = `${formatCount(LIMITS.matchSegments)} changes of variable`;
    throw this.failure(
      'LIMIT',
      `The matches overlap so much that they pass the limit of ${limit}. Try AFTER MATCH SKIP PAST LAST ROW.`,
    );
  }

  private pause(outcome: 'paused' | 'overflowed'): Progress {
    if (outcome === 'overflowed')
      throw this.failure(
        'LIMIT',
        'One attempt left more choices open than fit in memory. Nest fewer quantifiers.',
      );
    if (!this.setup.budget.refuel()) throw this.failure('WORK_BUDGET', this.runawayMessage());
    return { stage: 'matching', fraction: this.matcher.mapping.start / this.setup.environment.rows.rowCount };
  }

  private runawayMessage(): string {
    const { tests } = this.matcher;
    const most = Math.max(...tests);
    const busiest = this.setup.clause.variables.filter((_, variable) => tests[variable] >= most / 4);
    const cause = `The same rows were tried again and again as ${quoteAll(busiest.map(({ name }) => name))}.`;
    const advice =
      'Make the conditions exclude each other, give the quantifiers an upper bound, or add WITHIN.';
    return `This pattern used up its budget of work. ${cause} ${advice}`;
  }

  private failure(code: string, message: string): QueryError {
    return new QueryError('runtime', code, message, this.setup.clause.syntax.pattern.span);
  }
}
