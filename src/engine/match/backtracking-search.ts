import { firstWhere } from '../values/int-list.ts';
import { quoteAll } from '../wording.ts';
import type { Progress, Work } from '../work.ts';
import { Backtracker, type MatcherSetup } from './backtracker.ts';
import type { Matches, RowRange } from './matches.ts';
import { checkMatchSize, patternFailure, skipFailure, type Search, type Skipped } from './search.ts';
import { resumeRow, type Skip } from './skip.ts';

/** Runs the matcher from start row to start row, as AFTER MATCH SKIP directs. */
export class BacktrackingSearch implements Search {
  private readonly setup: MatcherSetup;
  private readonly matcher: Backtracker;

  constructor(setup: MatcherSetup) {
    this.setup = setup;
    this.matcher = new Backtracker(setup);
  }

  *findAll(partition: RowRange, skip: Skip, found: Matches): Work<void> {
    const { matcher } = this;
    const { mapping } = matcher;
    for (let start = partition.from, number = 1; start < partition.to;) {
      matcher.begin(partition, start, number);
      let outcome = matcher.advance();
      for (; outcome !== 'matched' && outcome !== 'failed'; outcome = matcher.advance())
        yield this.pause(outcome);
      if (outcome === 'failed' || this.isDiscarded()) {
        start++;
        continue;
      }
      const resume = resumeRow(skip, mapping);
      this.keep(found, resume);
      if (resume <= start) throw skipFailure(this.setup, skip, mapping);
      this.setup.observer?.match(start, mapping.end, resume);
      start = resume;
      number++;
    }
  }

  /** A candidate is the preferred match at a start row that was never tried. */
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
        if (outcome === 'failed' || this.isDiscarded()) continue;
        this.keep(skipped.candidates, start + 1);
        skipped.by.push(match);
      }
    }
  }

  private isDiscarded(): boolean {
    const { start, end } = this.matcher.mapping;
    return start === end && !this.setup.clause.hasEmptyMatches;
  }

  private keep(found: Matches, resume: number): void {
    const { start, end, labels } = this.matcher.mapping;
    found.add(start, end, labels, resume);
    checkMatchSize(this.setup.clause, found);
  }

  private pause(outcome: 'paused' | 'overflowed'): Progress {
    if (outcome === 'overflowed')
      throw patternFailure(
        this.setup.clause,
        'LIMIT',
        'One attempt left more choices open than fit in memory. Nest fewer quantifiers.',
      );
    if (!this.setup.budget.refuel())
      throw patternFailure(this.setup.clause, 'WORK_BUDGET', this.runawayMessage());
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
}
