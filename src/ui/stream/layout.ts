import { range, scaleLinear } from 'd3';
import type { AttemptLine, StreamFrame } from '../../explain/stream/stream-view.ts';

export type TimeScale = (time: number) => number;

const SECOND = 1_000_000;

/** Leaves room on the left for the watermark, and on the right for labels. */
export function timeScaleOf({ dots }: StreamFrame, width: number): TimeScale {
  const times = dots.map(({ time }) => time);
  return scaleLinear(
    [Math.min(...times), Math.max(...times)],
    [Math.min(40, width / 12), width - Math.min(110, width / 4)],
  );
}

const TICK_SECONDS = [
  0.001, 0.01, 0.1, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1_800, 3_600, 10_800, 21_600, 43_200,
];
const DAY = 86_400;

/** Round times, written as short as the distance between them allows. */
export function ticksOf(
  { dots, hasEventTime }: StreamFrame,
  width: number,
): { time: number; text: string }[] {
  if (!hasEventTime) return [];
  const seconds = dots.map(({ time }) => time / SECOND);
  const [first, last] = [Math.min(...seconds), Math.max(...seconds)];
  const least = (last - first) / Math.max(2, Math.floor(width / 110));
  const step = TICK_SECONDS.find((candidate) => candidate >= least) ?? Math.ceil(least / DAY) * DAY;
  const [from, to] =
    step < 1 ? [14, 23] : step < 60 ? [11, 19] : step < DAY ? [last - first < DAY ? 11 : 5, 16] : [0, 10];
  return range(Math.ceil(first / step), Math.floor(last / step) + 1).map((count) => ({
    time: count * step * SECOND,
    text: new Date(Math.round(count * step * 1000)).toISOString().slice(from, to).replace('T', ' '),
  }));
}

export interface PlacedAttempt {
  readonly attempt: AttemptLine;
  readonly level: number;
  /** As much of the attempt's note as fits. */
  readonly note: string;
  /** The note goes after the attempt or, where there is no room, before it. */
  readonly noteX: number;
  readonly isNoteBefore: boolean;
}

const NOTE_CHARACTER = 5.8;

function shortened(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, Math.max(0, length - 1))}…`;
}

export function isLost({ fate }: AttemptLine): boolean {
  return fate !== 'emitted' && fate !== 'open' && fate !== 'waiting';
}

/** Puts each attempt on the first level on which it and its note have room. Lost ones go last, where a low pane hides them. */
export function placeAttempts(
  attempts: readonly AttemptLine[],
  x: TimeScale,
  width: number,
): PlacedAttempt[] {
  const levels: [number, number][][] = [];
  const byWeight = attempts.toSorted((a, b) => Number(isLost(a)) - Number(isLost(b)));
  return byWeight.map((attempt) => {
    const [from, to] = [Math.max(0, x(attempt.cells[0].time) - 10), Math.max(0, x(attempt.until)) + 12];
    const noteWidth = attempt.note.length * NOTE_CHARACTER;
    const isNoteBefore = to + noteWidth > width && from > width - to;
    const note = shortened(attempt.note, Math.floor((isNoteBefore ? from : width - to) / NOTE_CHARACTER));
    const taken: [number, number] = isNoteBefore ? [from - noteWidth - 8, to] : [from, to + noteWidth + 8];
    let level = levels.findIndex((spans) =>
      spans.every(([left, right]) => right <= taken[0] || taken[1] <= left),
    );
    if (level < 0) level = levels.push([]) - 1;
    levels[level].push(taken);
    return { attempt, level, note, noteX: isNoteBefore ? from - 3 : to, isNoteBefore };
  });
}
