import { IntList, firstWhere } from '../values/int-list.ts';

/** Rows from `from` up to, but not including, `to`. */
export interface RowRange {
  readonly from: number;
  readonly to: number;
}

/** A row's label says which variable took it, and whether it stands inside `{- -}`. */
export function labelOf(variable: number, isExcluded: boolean): number {
  return variable * 2 + Number(isExcluded);
}

export function variableOf(label: number): number {
  return label >> 1;
}

export function isExcluded(label: number): boolean {
  return (label & 1) === 1;
}

/** Neighbouring rows of a match with one label. */
export interface Segment extends RowRange {
  readonly label: number;
}

/** Matches in the order in which they were found. Labels are kept as segments, so a long run costs little. */
export class Matches {
  private readonly starts = new IntList();
  private readonly ends = new IntList();
  private readonly resumes = new IntList();
  /** For each match, where its segments end in the two lists below. */
  private readonly segmentBounds = new IntList();
  private readonly segmentLabels = new IntList();
  private readonly segmentEnds = new IntList();

  get count(): number {
    return this.starts.length;
  }

  get segmentCount(): number {
    return this.segmentLabels.length;
  }

  /** Builds a match from its segments, in order. `close` ends it. */
  addSegment(label: number, to: number): void {
    this.segmentLabels.push(label);
    this.segmentEnds.push(to);
  }

  close(start: number, end: number, resume: number): void {
    this.starts.push(start);
    this.ends.push(end);
    this.resumes.push(resume);
    this.segmentBounds.push(this.segmentCount);
  }

  start(match: number): number {
    return this.starts.get(match);
  }

  /** One past the last row, so an empty match ends where it starts. */
  end(match: number): number {
    return this.ends.get(match);
  }

  resume(match: number): number {
    return this.resumes.get(match);
  }

  /** The label of a row of the match. */
  labelAt(match: number, row: number): number {
    return this.segmentLabels.get(this.segmentAt(match, row));
  }

  forEachSegment(match: number, visit: (label: number, from: number, to: number) => void): void {
    let from = this.start(match);
    const last = this.segmentBounds.get(match);
    for (let segment = this.firstSegment(match); segment < last; segment++) {
      const to = this.segmentEnds.get(segment);
      visit(this.segmentLabels.get(segment), from, to);
      from = to;
    }
  }

  /** The match's first `most` segments within `range`, cut to it. */
  segmentsIn(match: number, range: RowRange, most = Infinity): Segment[] {
    const segments: Segment[] = [];
    const end = Math.min(range.to, this.end(match));
    let from = Math.max(range.from, this.start(match));
    for (let segment = this.segmentAt(match, from); from < end && segments.length < most; segment++) {
      const to = Math.min(end, this.segmentEnds.get(segment));
      segments.push({ label: this.segmentLabels.get(segment), from, to });
      from = to;
    }
    return segments;
  }

  /** Segments are numbered through all the matches, so a match's own end at the first of the next. */
  firstSegment(match: number): number {
    return match === 0 ? 0 : this.segmentBounds.get(match - 1);
  }

  segmentLabel(segment: number): number {
    return this.segmentLabels.get(segment);
  }

  segmentEnd(segment: number): number {
    return this.segmentEnds.get(segment);
  }

  private segmentAt(match: number, row: number): number {
    return firstWhere(
      this.firstSegment(match),
      this.segmentBounds.get(match),
      (segment) => this.segmentEnds.get(segment) > row,
    );
  }
}
