import type { Clause } from '../compile/plan.ts';
import { QueryError } from '../errors.ts';
import { partitionLabel } from '../match/search.ts';
import type { Clock } from '../match/stream/clock.ts';
import { MILLISECOND, SECOND, wallClock } from '../values/calendar.ts';
import { readerOf, type Column } from '../values/column.ts';
import { IntList } from '../values/int-list.ts';
import { formatCount } from '../wording.ts';
import { forEachRow, forEachSlice, type Progress, type Work } from '../work.ts';
import { arrange, type Arrangement } from './arrangement.ts';
import { listByGroup } from './groups.ts';
import { pick, type Origin, type Relation } from './relation.ts';

/** The rows of a stream in the order in which they come, and what is left of them at the clause. */
export interface Feed {
  readonly source: Relation;
  readonly input: Relation;
  /** For each row of `input`, its row in `source`. */
  readonly sourceRows: Int32Array;
  /** In seconds. It overrides the table's own. */
  readonly delay?: number;
}

export interface Delay {
  readonly seconds: number;
  /** `smallest` is the fewest whole seconds at which no row is late. */
  readonly from: 'ddl' | 'option' | 'smallest';
}

/** Times are microseconds since 1970, as timestamps are held, but only whole milliseconds count. */
export interface Arrival {
  readonly origin: Origin;
  readonly time: number;
  /** The watermark after it. */
  readonly watermark: number;
  /** Its row in `Arrivals.input`. Null if a WHERE dropped it on the way, though it still moves the watermark. */
  readonly inputRow: number | null;
  readonly partition: number | null;
  readonly isLate: boolean;
  /** Its row in the rows that reach the matcher. */
  readonly row: number | null;
}

const PAUSE: Progress = { stage: 'sorting', fraction: 1 };
const ABSENT = -1;
/** Stands for the time in whole milliseconds, among the columns of the input. */
const ROUNDED_TIME = -1;

/** What the watermark does to a stream: which rows are late, and when the others are let through. */
export class Arrivals {
  readonly input: Relation;
  readonly count: number;
  delay: Delay = { seconds: 0, from: 'smallest' };
  /** The fewest whole seconds of delay at which no row is late. */
  smallestDelay = 0;
  lateCount = 0;
  /** Partitions whose rows were all late are numbered after those that reach the matcher, and count here. */
  partitionCount = 0;
  private readonly clause: Clause;
  private readonly feed: Feed;
  /** The next four have an entry for each arrival. `watermarks` has one more, for the end of the input. */
  private readonly times: Float64Array;
  private readonly watermarks: Float64Array;
  private readonly inputRows: Int32Array;
  private readonly rows: Int32Array;
  /** For each row of the input. */
  private partitions: Int32Array = new Int32Array(0);

  constructor(clause: Clause, feed: Feed) {
    this.clause = clause;
    this.feed = feed;
    this.input = feed.input;
    this.count = feed.source.rowCount;
    this.times = new Float64Array(this.count);
    this.watermarks = new Float64Array(this.count + 1).fill(Infinity);
    this.inputRows = new Int32Array(this.count).fill(ABSENT);
    this.rows = new Int32Array(this.count).fill(ABSENT);
    for (let row = 0; row < feed.sourceRows.length; row++) this.inputRows[feed.sourceRows[row]] = row;
  }

  at(arrival: number): Arrival {
    const [inputRow, row] = [this.inputRows[arrival], this.rows[arrival]];
    return {
      origin: this.feed.source.origin(arrival),
      time: this.times[arrival],
      watermark: this.watermarks[arrival],
      inputRow: inputRow === ABSENT ? null : inputRow,
      partition: inputRow === ABSENT ? null : this.partitions[inputRow],
      isLate: inputRow !== ABSENT && row === ABSENT,
      row: row === ABSENT ? null : row,
    };
  }

  /** Like `partitionLabel`, and also for a partition that never reaches the matcher. */
  partitionLabel(partition: number): string {
    return partitionLabel(
      { clause: this.clause, environment: { rows: this.input } },
      this.partitions.indexOf(partition),
    );
  }

  /** Plays the stream. Gives the input rows that are on time, by partition and then in the matcher's order. */
  *arrange(): Work<{ rows: Relation; bounds: Int32Array; clock: Clock }> {
    const onTime = yield* this.admit();
    yield PAUSE;
    const arrangement = yield* this.arrangeAll();
    yield PAUSE;
    const { inputRows, bounds } = this.dropLate(arrangement, onTime);
    yield PAUSE;
    const arrivalOfRow = new Int32Array(inputRows.length);
    const times = new Float64Array(inputRows.length);
    const visit = (from: number, to: number): void => {
      for (let row = from; row < to; row++) {
        const arrival = (arrivalOfRow[row] = this.feed.sourceRows[inputRows[row]]);
        this.rows[arrival] = row;
        times[row] = this.times[arrival];
      }
    };
    yield* forEachSlice(inputRows.length, visit, 'sorting');
    const rows = this.lateCount === 0 ? arrangement.applyTo(this.input) : pick(this.input, inputRows);
    return { rows, bounds, clock: { times, arrivalOfRow, watermarks: this.watermarks } };
  }

  /** Sets the watermarks, and gives the input rows that are not late. */
  private *admit(): Work<Int32Array> {
    const { time } = this.clause.stream!;
    const { times, watermarks, inputRows } = this;
    if (time.kind === 'processing') times.fill(wallClock());
    else {
      yield* this.readTimes(this.feed.source.column(time.column));
      this.delay = { seconds: this.smallestDelay, from: 'smallest' };
      if (time.delay !== undefined) this.delay = { seconds: time.delay / SECOND, from: 'ddl' };
      if (time.isTable && this.feed.delay !== undefined)
        this.delay = { seconds: this.feed.delay, from: 'option' };
    }
    const delay = Math.round(this.delay.seconds * 1_000) * MILLISECOND;
    const onTime = new IntList();
    let watermark = -Infinity;
    for (let arrival = 0; arrival < this.count; arrival++) {
      const isLate = time.kind === 'event' && times[arrival] <= watermark;
      if (inputRows[arrival] !== ABSENT && !isLate) onTime.push(inputRows[arrival]);
      watermarks[arrival] = watermark = Math.max(watermark, times[arrival] - delay);
    }
    this.lateCount = this.input.rowCount - onTime.length;
    return onTime.toArray();
  }

  private *readTimes(column: Column): Work<void> {
    const read = readerOf(column);
    let latest = -Infinity;
    let longestLag = -Infinity;
    const visit = (arrival: number): void => {
      const time = Math.floor(Number(read(arrival) ?? this.failOnNull(arrival)) / MILLISECOND) * MILLISECOND;
      this.times[arrival] = time;
      if (this.inputRows[arrival] !== ABSENT) longestLag = Math.max(longestLag, latest - time);
      latest = Math.max(latest, time);
    };
    yield* forEachRow(this.count, visit, 'sorting');
    // A row exactly at the watermark is late, so the delay must be more than the lag.
    this.smallestDelay = Math.max(0, Math.floor(longestLag / SECOND) + 1);
  }

  private failOnNull(arrival: number): never {
    throw new QueryError(
      'runtime',
      'NULL_EVENT_TIME',
      `Row ${formatCount(arrival + 1)} has no event time, which fails the whole job. Fill it in, or put the watermark on a computed column with COALESCE.`,
      this.clause.syntax.orderBy[0].expression.span,
    );
  }

  /** Late rows included, so that the arrangement does not depend on the delay. */
  private arrangeAll(): Work<Arrangement> {
    const { input, clause, feed } = this;
    const { partitionBy, orderBy } = clause;
    if (clause.stream!.time.kind === 'processing') return arrange(input, { partitionBy, orderBy: [] });
    const given = input.column(orderBy[0].column);
    const numbers = new Float64Array(input.rowCount);
    let isRounded = true;
    for (let row = 0; row < numbers.length; row++) {
      numbers[row] = this.times[feed.sourceRows[row]];
      isRounded &&= given.kind === 'numbers' && given.numbers[row] === numbers[row];
    }
    if (isRounded) return arrange(input, clause);
    const column = (index: number): Column =>
      index === ROUNDED_TIME ? { kind: 'numbers', numbers } : input.column(index);
    const keys = orderBy.map((key) =>
      key.column === orderBy[0].column ? { ...key, column: ROUNDED_TIME } : key,
    );
    return arrange({ ...input, column }, { partitionBy, orderBy: keys });
  }

  /** Numbers the partitions by their first row that is on time, and lists those rows by partition. */
  private dropLate(
    arrangement: Arrangement,
    onTime: Int32Array,
  ): { inputRows: Int32Array; bounds: Int32Array } {
    const { bounds, inputRows } = arrangement;
    const groups = (this.partitions = new Int32Array(inputRows.length));
    for (let group = 0; group + 1 < bounds.length; group++)
      for (let place = bounds[group]; place < bounds[group + 1]; place++) groups[inputRows[place]] = group;
    if (this.lateCount === 0) {
      this.partitionCount = bounds.length - 1;
      return { inputRows, bounds };
    }
    const numbers = new Int32Array(bounds.length - 1).fill(ABSENT);
    const numberOf = (group: number): number => {
      if (numbers[group] === ABSENT) numbers[group] = this.partitionCount++;
      return numbers[group];
    };
    const isOnTime = new Uint8Array(inputRows.length);
    for (const row of onTime) {
      isOnTime[row] = 1;
      numberOf(groups[row]);
    }
    const count = this.partitionCount;
    this.partitions = groups.map(numberOf);
    const kept = inputRows.filter((row) => isOnTime[row]);
    const listed = listByGroup({ ids: kept.map((row) => this.partitions[row]), count });
    return { inputRows: listed.rows.map((place) => kept[place]), bounds: listed.bounds };
  }
}
