import type { StreamRun } from '../../engine/execute/stream-run.ts';
import { labelOf } from '../../engine/match/matches.ts';
import { skipText } from '../../engine/match/skip.ts';
import { BLANK, type Attempt } from '../../engine/match/stream/attempt.ts';
import { formatCount, plural, quote } from '../../engine/wording.ts';
import type { Work } from '../../engine/work.ts';
import type { ClauseView } from '../clause-view.ts';
import { sourceAt } from '../edits.ts';
import { arrivalSentence, endSentence, piecesOf } from '../stream/telling.ts';
import { Inspector, capitalize } from './inspector.ts';
import type { StepPosition } from './position.ts';
import {
  MOST_EVALUATIONS,
  MOST_PATHS,
  type Beat,
  type Evaluation,
  type Path,
  type Replay,
  type Step,
} from './step.ts';
import { StreamPlayer } from './stream-player.ts';

/** A stream's state depends on all that came before, so each replay starts at the partition's first row. */
export class StreamReplay implements Replay {
  private readonly view: ClauseView;
  private readonly stream: StreamRun;
  private readonly partition: number;

  constructor(view: ClauseView, stream: StreamRun, partition: number) {
    this.view = view;
    this.stream = stream;
    this.partition = partition;
  }

  startOfRow(row: number): number {
    return this.stream.arrivalOf(row);
  }

  startBefore(start: number): number {
    const { arrivals } = this.stream;
    let arrival = Math.min(start, arrivals.count) - 1;
    while (arrival > 0 && arrivals.at(arrival).partition !== this.partition) arrival--;
    return Math.max(0, arrival);
  }

  scan(start: number, visit: (beat: Readonly<Beat>) => boolean): Work<void> {
    return new StreamPlayer(this.stream, this.partition, start, visit).play();
  }

  *describe(position: StepPosition): Work<Step> {
    const inspector = new Inspector(this.view, this.view.run.partition(this.partition));
    const evaluations: Evaluation[] = [];
    /** The variables that the row in hand fitted, for the attempt in hand. */
    let fitted: { attempt: Attempt; row: number; variables: number[] } | undefined;
    let step: Step | undefined;
    const player: StreamPlayer = new StreamPlayer(this.stream, this.partition, position.start, (beat) => {
      if (beat.kind === 'test') {
        if (fitted?.attempt !== player.subject || fitted.row !== beat.row)
          fitted = { attempt: player.subject, row: beat.row, variables: [] };
        if (beat.outcome === true) fitted.variables.push(beat.variable);
        if (beat.offset > position.offset - MOST_EVALUATIONS) {
          load(inspector, player.subject, player.matchCount, beat);
          evaluations.push(inspector.evaluation({ start: beat.start, offset: beat.offset }));
        }
      }
      if (beat.offset < position.offset) return false;
      const others = [
        ...player.open.map((attempt) => this.pathOf(attempt)),
        ...player.finishedOnes.map((attempt) => this.pathOf(attempt, 'finished')),
      ];
      const shown = others.sort((a, b) => a.start - b.start).slice(0, 2 * MOST_PATHS);
      const row = beat.row < 0 ? null : beat.row - inspector.partition.from;
      const attempt = player.subject === BLANK ? undefined : this.pathOf(player.subject);
      step = {
        position,
        kind: beat.kind,
        row,
        attempt,
        others: shown,
        otherCount: others.length,
        evaluations,
        ...this.tell(beat, player, inspector, fitted?.variables ?? []),
      };
      return true;
    });
    yield* player.play();
    return step!;
  }

  private pathOf(attempt: Attempt, remark?: string): Path {
    const { from } = this.view.run.partition(this.partition);
    return { start: attempt.start - from, pieces: piecesOf(this.view, attempt, from), remark };
  }

  private tell(
    beat: Beat,
    player: StreamPlayer,
    inspector: Inspector,
    fitted: readonly number[],
  ): Pick<Step, 'sentence'> & Partial<Step> {
    const { view, stream } = this;
    const { syntax, skip, variables } = view.run.clause;
    const { subject, cause } = player;
    const attempt = `the attempt from ${inspector.row(beat.attempt)}`;
    const rows = (): string => inspector.rows(subject.start, subject.end);
    switch (beat.kind) {
      case 'arrival':
        return { sentence: arrivalSentence(stream, this.partition, beat.start) };
      case 'release': {
        const cue =
          beat.start === stream.arrivals.count
            ? 'The end of the input lets'
            : stream.timeKind === 'event'
              ? 'The watermark lets'
              : 'Flink lets';
        const open = player.open.length;
        return {
          sentence: `${cue} ${inspector.row(beat.row)} through: it is offered to ${open > 0 ? `${plural(open, 'open attempt')}, and to ` : ''}a new attempt.`,
        };
      }
      case 'test': {
        const check = inspector.check();
        const fits = beat.outcome === true;
        const verdict = inspector.verdict(check);
        return {
          sentence: `For ${subject === BLANK ? 'a new attempt' : attempt}, r${verdict.slice(1)}`,
          check: check ?? undefined,
          condition: check?.span,
          element: view.run.clause.stream!.steps[beat.variable].name.span,
          rejected: fits ? undefined : variables[beat.variable].name,
          attempt: inspector.path(fits ? beat.row + 1 : beat.row),
        };
      }
      case 'attempt':
        return {
          sentence: `An attempt starts at ${inspector.row(beat.row)}, and stays open for the next row.`,
        };
      case 'finish':
        return { sentence: `${capitalize(attempt)} has completed the pattern with ${rows()}.` };
      case 'wait':
        return {
          sentence: `The finished match on ${rows()} has to wait, because the attempt from ${inspector.row(cause)} started earlier and is still open.`,
        };
      case 'fail': {
        const why =
          fitted.length === 0
            ? 'fits nothing that may come next'
            : `still fits the greedy ${inspector.name(fitted[0])}, which is full, and Flink never passes such a row on`;
        return { sentence: `${capitalize(attempt)} fails: ${inspector.row(beat.row)} ${why}.` };
      }
      case 'within':
        return {
          sentence: `WITHIN ends ${attempt}: ${quote(sourceAt(view.sql, syntax.within!.span))} has passed since its first row.`,
          condition: syntax.spans.within,
        };
      case 'match': {
        load(inspector, subject, player.matchCount);
        inspector.mapping.time = stream.rowtimeOf(
          view.coverage.countStartingIn({ from: 0, to: subject.start }),
        );
        return {
          sentence: `Match ${formatCount(cause + 1)}, ${rows()}, is emitted, since no earlier attempt is open.`,
          row: null,
          measures: inspector.measures(),
          element: syntax.pattern.span,
        };
      }
      case 'skip':
        return {
          sentence: `After match ${formatCount(cause + 1)}, AFTER MATCH SKIP ${skipText(skip)} removes ${attempt}, which started too early.`,
          row: null,
          condition: syntax.spans.skip,
        };
      default:
        return {
          sentence: endSentence(
            player.open.length,
            new Set(player.finishedOnes.map(({ start }) => start)).size,
          ),
        };
    }
  }
}

/** Copies an attempt into the inspector, with the row of a test if there is one. */
function load(
  { mapping, partition }: Inspector,
  { starts, start, end }: Attempt,
  matchCount: number,
  test?: Beat,
): void {
  mapping.begin(partition, starts.length > 0 ? start : test!.row, matchCount + 1);
  starts.forEach((from, variable) => {
    for (let row = from; row < (starts[variable + 1] ?? end); row++)
      mapping.assign(row, labelOf(variable, false));
  });
  if (test) mapping.assign(test.row, labelOf(test.variable, false));
}
