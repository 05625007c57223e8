import { QueryError } from '../../engine/errors.ts';
import { LIMITS } from '../../engine/limits.ts';
import { Backtracker } from '../../engine/match/backtracker.ts';
import { Budget } from '../../engine/match/budget.ts';
import { labelOf, type RowRange } from '../../engine/match/matches.ts';
import type { Observer, TestOutcome } from '../../engine/match/observer.ts';
import type { Work } from '../../engine/work.ts';
import type { ClauseView } from '../clause-view.ts';
import { BacktrackingStory } from './backtracking-story.ts';
import { Inspector } from './inspector.ts';
import type { StepPosition } from './position.ts';
import {
  MOST_EVALUATIONS,
  MOST_PATHS,
  type Beat,
  type Evaluation,
  type Replay,
  type Step,
  type StepKind,
} from './step.ts';

type Visit = (beat: Readonly<Beat>) => boolean;

/** Replays attempts one at a time, each with fresh memory, so that its steps do not depend on the ones before. */
export class BacktrackingReplay implements Replay {
  private readonly view: ClauseView;
  private readonly partition: RowRange;

  constructor(view: ClauseView, partition: number) {
    this.view = view;
    this.partition = view.run.partition(partition);
  }

  startOfRow(row: number): number {
    return row - this.partition.from;
  }

  startBefore(start: number): number {
    return Math.max(0, this.settle(start) - this.partition.from - 1);
  }

  *scan(start: number, visit: Visit): Work<void> {
    const player = new AttemptPlayer(this.view, this.partition, visit);
    const { matches } = this.view.run;
    for (let row = this.settle(start); row < this.partition.to && !player.isDone;) {
      const before = this.matchesBefore(row);
      const match = before < matches.count && matches.start(before) === row ? before : undefined;
      yield* player.play(row, before - this.matchesBefore(this.partition.from) + 1, match);
      if (match !== undefined && matches.resume(match) <= row) return;
      row = match === undefined ? row + 1 : matches.resume(match);
    }
  }

  *describe(position: StepPosition): Work<Step> {
    const { view, partition } = this;
    const inspector = new Inspector(view, partition);
    const story = new BacktrackingStory(inspector);
    const evaluations: Evaluation[] = [];
    const start = partition.from + position.start;
    const before = this.matchesBefore(start);
    const number = before - this.matchesBefore(partition.from) + 1;
    const match =
      before < view.run.matches.count && view.run.matches.start(before) === start ? before : undefined;
    let step: Step | undefined;
    inspector.mapping.begin(partition, start, number);

    const player: AttemptPlayer = new AttemptPlayer(view, partition, (beat) => {
      const instruction = view.run.clause.program.instructions[player.instruction];
      const wasEvaluated = beat.kind === 'test' && beat.outcome !== 'noRow';
      if (wasEvaluated && instruction.kind === 'test')
        inspector.mapping.assign(beat.row, labelOf(instruction.variable, instruction.isExcluded));
      if (wasEvaluated && beat.offset > position.offset - MOST_EVALUATIONS)
        evaluations.push(inspector.evaluation({ start: position.start, offset: beat.offset }));
      if (beat.offset < position.offset) return false;
      const { matcher } = player;
      const isUnderWay = !['attempt', 'match', 'skip', 'fail', 'discard', 'error'].includes(beat.kind);
      const told = story.tell(beat, instruction, {
        gaveUpAt: player.reached,
        match,
        failure: player.failure?.message,
      });
      step = {
        position,
        kind: beat.kind,
        ...told,
        others: isUnderWay ? story.waysLeft(matcher.openChoices(MOST_PATHS)) : [],
        otherCount: isUnderWay ? matcher.openChoiceCount : 0,
        evaluations,
      };
      return true;
    });
    yield* player.play(start, number, match);
    return step!;
  }

  private matchesBefore(row: number): number {
    return this.view.coverage.countStartingIn({ from: 0, to: row });
  }

  /** The row itself if the search started an attempt there, or else the start of the match that skipped it. */
  private settle(start: number): number {
    const { matches } = this.view.run;
    const row = Math.min(this.partition.from + start, this.partition.to - 1);
    const last = this.matchesBefore(row + 1) - 1;
    if (last < 0 || matches.start(last) < this.partition.from) return row;
    const hasFailed = matches.resume(last) <= matches.start(last);
    return hasFailed || row < matches.resume(last) ? matches.start(last) : row;
  }
}

/** Turns what the matcher reports into beats. */
class AttemptPlayer implements Observer {
  readonly matcher: Backtracker;
  isDone = false;
  /** The instruction that the latest beat is about. */
  instruction = 0;
  /** One past the last row that the path held when it failed. */
  reached = 0;
  failure?: QueryError;
  private readonly beat: Beat = {
    start: 0,
    offset: 0,
    kind: 'attempt',
    attempt: 0,
    row: 0,
    variable: -1,
    outcome: null,
  };
  private readonly budget = new Budget(LIMITS.matchingWork);
  private readonly view: ClauseView;
  private readonly partition: RowRange;
  private readonly visit: Visit;

  constructor(view: ClauseView, partition: RowRange, visit: Visit) {
    const { clause, environment } = view.run;
    this.view = view;
    this.partition = partition;
    this.visit = visit;
    this.matcher = new Backtracker({
      clause,
      environment,
      longestPartition: partition.to - partition.from,
      budget: this.budget,
      observer: this,
    });
  }

  /** `match` is the one that the query's own run found at this start, if any. */
  *play(start: number, number: number, match: number | undefined): Work<void> {
    Object.assign(this.beat, { start: start - this.partition.from, offset: -1, attempt: start });
    // A new range object makes the matcher forget the failures of earlier attempts.
    this.matcher.begin({ ...this.partition }, start, number);
    let outcome = this.advance();
    for (; outcome === 'paused' && !this.isDone; outcome = this.advance()) {
      this.isDone = !this.budget.refuel();
      yield {
        stage: 'matching',
        fraction: (start - this.partition.from) / (this.partition.to - this.partition.from),
      };
    }
    if (outcome === 'error') {
      this.emit('error', this.matcher.mapping.end - 1);
      this.isDone = true;
    } else if (match === undefined) this.emit(outcome === 'matched' ? 'discard' : 'fail', start);
    else {
      this.emit('match', this.view.run.matches.end(match));
      this.emit('skip', this.view.run.matches.resume(match));
    }
  }

  attempt(start: number): void {
    this.emit('attempt', start);
  }

  test(instruction: number, row: number, outcome: TestOutcome): void {
    const test = this.view.run.clause.program.instructions[instruction];
    this.instruction = instruction;
    this.reached = row;
    this.emit(
      outcome === 'outsideWithin' ? 'within' : 'test',
      row,
      outcome,
      test.kind === 'test' ? test.variable : -1,
    );
  }

  deadEnd(instruction: number, row: number): void {
    this.instruction = instruction;
    this.reached = row;
    this.emit('deadEnd', row);
  }

  backtrack(split: number, row: number): void {
    this.instruction = split;
    this.emit(row < this.reached ? 'backtrack' : 'choice', row);
  }

  match(): void {}

  private advance(): ReturnType<Backtracker['advance']> | 'error' {
    try {
      return this.matcher.advance();
    } catch (error) {
      if (!(error instanceof QueryError)) throw error;
      this.failure = error;
      return 'error';
    }
  }

  private emit(kind: StepKind, row: number, outcome: TestOutcome = null, variable = -1): void {
    if (this.isDone) return;
    const { beat } = this;
    beat.offset++;
    beat.kind = kind;
    beat.row = row;
    beat.outcome = outcome;
    beat.variable = variable;
    this.isDone = this.visit(beat);
    if (this.isDone) this.budget.fuel = 0;
  }
}
