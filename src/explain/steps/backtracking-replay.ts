import { labelOf, type RowRange } from '../../engine/match/matches.ts';
import type { Work } from '../../engine/work.ts';
import type { ClauseView } from '../clause-view.ts';
import { AttemptPlayer } from './attempt-player.ts';
import { BacktrackingStory } from './backtracking-story.ts';
import { Inspector } from './inspector.ts';
import type { StepPosition } from './position.ts';
import { MOST_EVALUATIONS, MOST_PATHS, type Evaluation, type Replay, type Step, type Visit } from './step.ts';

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
