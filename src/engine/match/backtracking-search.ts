import { firstWhere } from '../values/int-list.ts';
import type { Progress, Work } from '../work.ts';
import { Backtracker, type MatcherSetup } from './backtracker.ts';
import type { Guide } from './guide.ts';
import type { Matches, RowRange } from './matches.ts';
import { runawayMessage } from './runaway.ts';
import { checkMatchSize, patternFailure, skipFailure, type Search, type Skipped } from './search.ts';
import { resumeRow, type Skip } from './skip.ts';

/** The units of work that it costs to keep a match, besides one for each segment. */
const MATCH_COST = 4;

type Stop = 'done' | 'paused' | 'overflowed';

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
  private searchOn(partition: RowRange, found: Matches): Stop {
    // A guide goes over every row of every match, which is the slower way where matches overlap.
    const mayOverlap = this.skip.to === 'nextRow' || this.skip.to === 'first';
    const guide = mayOverlap ? undefined : this.setup.shortcuts?.guide;
    return guide ? this.followGuide(guide, partition, found) : this.backtrack(partition, found);
  }

  private backtrack(partition: RowRange, found: Matches): Stop {
    const { matcher } = this;
    while (this.start < partition.to) {
      if (!this.isUnderWay) {
        matcher.begin(partition, this.start, this.number);
        this.pauses.inThisAttempt = 0;
      }
      const outcome = matcher.advance();
      this.isUnderWay = outcome === 'paused';
      if (outcome === 'matched') this.emit(found);
      else if (outcome === 'failed') this.start++;
      else return outcome;
    }
    return 'done';
  }

  private followGuide(guide: Guide, partition: RowRange, found: Matches): Stop {
    const { mapping } = this.matcher;
    const { budget } = this.setup;
    this.matcher.abandon();
    while (budget.fuel > 0) {
      const start = guide.nextStart(this.start, partition.to);
      budget.fuel -= 1 + ((start - this.start) >> 2);
      if (start === partition.to) return 'done';
      mapping.begin(partition, (this.start = start), this.number);
      guide.walk(mapping);
      budget.fuel -= (mapping.end - start) >> 1;
      this.emit(found);
    }
    // All of a guide's work goes into matches.
    this.pauses.inMatches = this.pauses.all + 1;
    return 'paused';
  }

  /** Keeps the match, and moves on to where the skip says. */
  private emit(found: Matches): void {
    const { skip, start } = this;
    const { mapping } = this.matcher;
    if (this.isDiscarded()) {
      this.start++;
      return;
    }
    const resume = resumeRow(skip, mapping);
    this.keep(found, resume);
    if (resume <= start) throw skipFailure(this.setup, skip, mapping);
    this.setup.observer?.match(start, mapping.end, resume);
    this.pauses.inMatches += this.pauses.inThisAttempt;
    this.start = resume;
    this.number++;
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
