import type { VariableSet } from '../compile/plan.ts';
import type { Exact } from '../values/exact.ts';
import type { Evaluator } from '../values/operation.ts';
import { NO_ROW, type Folding, type MatchSoFar, type RowFinder } from './match-so-far.ts';
import { variableOf, type Matches, type RowRange } from './matches.ts';
import { AggregateTrack, SetTrack, type Track } from './tracks.ts';

/** One match, or one attempt at it, as a label for each row from `start` on. */
export class Mapping implements MatchSoFar {
  partition: RowRange = { from: 0, to: 0 };
  number = 0;
  time: Exact = 0;
  start = 0;
  end = 0;
  /** `labels[i]` belongs to row `start + i`. */
  readonly labels: Int32Array;
  readonly aggregateTracks: AggregateTrack[] = [];
  private readonly setTracks = new Map<VariableSet, SetTrack>();
  private readonly tracks: Track[] = [];

  /** `capacity` is the length of the longest partition. */
  constructor(capacity: number) {
    this.labels = new Int32Array(capacity);
  }

  begin(partition: RowRange, start: number, number: number): void {
    this.partition = partition;
    this.start = this.end = start;
    this.number = number;
  }

  /** Makes `row` the last row. Whatever came after it before is forgotten, so backtracking needs no undo. */
  assign(row: number, label: number): void {
    const position = row - this.start;
    this.labels[position] = label;
    this.end = row + 1;
    this.invalidateFrom(position);
  }

  load(partition: RowRange, matches: Matches, match: number, number: number): void {
    this.begin(partition, matches.start(match), number);
    this.end = matches.end(match);
    this.invalidateFrom(0);
    matches.forEachSegment(match, this.fillSegment);
  }

  variableAt(row: number): number {
    return row >= this.start && row < this.end ? variableOf(this.labels[row - this.start]) : -1;
  }

  /** How many of the set's rows there are up to and including `upTo`. */
  counter(set: VariableSet): (upTo: number) => number {
    if (set.name === null) return (upTo) => Math.max(0, upTo - this.start + 1);
    const track = this.trackOf(set);
    return (upTo) => track.countAmong(upTo - this.start + 1);
  }

  finder(set: VariableSet, from: 'first' | 'last', offset: number): RowFinder {
    const countUpTo = this.counter(set);
    const track = set.name === null ? undefined : this.trackOf(set);
    return (upTo) => {
      const count = countUpTo(upTo);
      if (offset >= count) return NO_ROW;
      const nth = from === 'first' ? offset : count - 1 - offset;
      return this.start + (track ? track.positions[nth] : nth);
    };
  }

  aggregator(set: VariableSet, folding: Folding): Evaluator {
    const track = new AggregateTrack(this, set, folding);
    this.tracks.push(track);
    this.aggregateTracks.push(track);
    return (upTo) => track.resultAmong(Math.max(0, upTo - this.start + 1));
  }

  private readonly fillSegment = (label: number, from: number, to: number): void => {
    for (let row = from; row < to; row++) this.labels[row - this.start] = label;
  };

  private invalidateFrom(position: number): void {
    for (const track of this.tracks) if (track.known > position) track.known = position;
  }

  private trackOf(set: VariableSet): SetTrack {
    let track = this.setTracks.get(set);
    if (!track) {
      track = new SetTrack(this.labels, set);
      this.setTracks.set(set, track);
      this.tracks.push(track);
    }
    return track;
  }
}
