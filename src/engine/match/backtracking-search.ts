import { firstWhere } from '../values/int-list.ts';
import type { Progress, Work } from '../work.ts';
import { Backtracker, type MatcherSetup } from './backtracker.ts';
import type { Matches, RowRange } from './matches.ts';
import { runawayMessage } from './runaway.ts';
import { checkMatchSize, patternFailure, skipFailure, type Search, type Skipped } from './search.ts';
import { resumeRow, type Skip } from './skip.ts';

/** The units of work that it costs to keep a match, besides one for each segment. */
const MATCH_COST = 4;

/** Runs the matcher from start row to start row, as AFTER MATCH SKIP directs. */
export class BacktrackingSearch implements Search {
  private readonly setup: MatcherSetup;
  private readonly matcher: Backtracker;
  private skip: Skip;
  /** Where `findAll` has got to, and whether the attempt there is under way. */
  private start = 0;
  private number = 1;
  private isUnderWay = false;
  /** Pauses come at equal steps of work, so they tell where it goes. */
  private readonly pauses = { all: 0, inThisAttempt: 0, inMatches: 0 };

  constructor(setup: MatcherSetup) {
    this.setup = setup;
    this.skip = setup.clause.skip;
    this.matcher = new Backtracker(setup);
  }

  *findAll(partition: RowRange, skip: Skip, found: Matches): Work<void> {
    this.skip = skip;
    this.start = partition.from;
    this.number = 1;
    this.isUnderWay = false;
    for (let stop = this.searchOn(partition, found); stop !== 'done'; stop = this.searchOn(partition, found))
      yield this.pause(stop);
  }

  /** The loop of `findAll`, which is faster outside a generator. */
  private searchOn(partition: RowRange, found: Matches): 'done' | 'paused' | 'overflowed' {
    const { matcher, skip, pauses } = this;
    const { mapping } = matcher;
    while (this.start < partition.to) {
      const { start } = this;
      if (!this.isUnderWay) {
        matcher.begin(partition, start, this.number);
        pauses.inThisAttempt = 0;
      }
      const outcome = matcher.advance();
      this.isUnderWay = outcome === 'paused';
      if (outcome === 'paused' || outcome === 'overflowed') return outcome;
      if (outcome === 'failed' || this.isDiscarded()) {
        this.start++;
        continue;
      }
      const resume = resumeRow(skip, mapping);
      this.keep(found, resume);
      if (resume <= start) throw skipFailure(this.setup, skip, mapping);
      this.setup.observer?.match(start, mapping.end, resume);
      pauses.inMatches += pauses.inThisAttempt;
      this.start = resume;
      this.number++;
    }
    return 'done';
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
    const { mapping } = this.matcher;
    mapping.save(found, resume);
    this.setup.budget.fuel -= MATCH_COST + mapping.segmentCount;
    checkMatchSize(this.setup.clause, found);
  }

  private pause(outcome: 'paused' | 'overflowed'): Progress {
    if (outcome === 'overflowed')
      throw patternFailure(
        this.setup.clause,
        'LIMIT',
        'One attempt left more choices open than fit in memory. Nest fewer quantifiers.',
      );
    this.pauses.all++;
    this.pauses.inThisAttempt++;
    if (!this.setup.budget.refuel())
      throw patternFailure(this.setup.clause, 'WORK_BUDGET', this.runawayMessage());
    return { stage: 'matching', fraction: this.matcher.mapping.start / this.setup.environment.rows.rowCount };
  }

  private runawayMessage(): string {
    const { matcher, pauses } = this;
    return runawayMessage(this.setup.clause, this.skip, {
      tests: matcher.conditions.map(({ tests }) => tests),
      matchedShare: pauses.inMatches / pauses.all,
      repeatsItself: matcher.memory.repeatsItself,
    });
  }
}
