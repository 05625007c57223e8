import { scaleLinear, scaleUtc, utcFormat } from 'd3';
import type { AttemptLine, StreamFrame } from '../../explain/stream/stream-view.ts';

export type TimeScale = (time: number) => number;

const MICROSECONDS = 1000;

/** Leaves room on the left for the watermark, and on the right for labels. */
export function timeScaleOf({ dots }: StreamFrame, width: number): TimeScale {
  const times = dots.map(({ time }) => time);
  return scaleLinear(
    [Math.min(...times), Math.max(...times)],
    [Math.min(40, width / 12), width - Math.min(110, width / 4)],
  );
}

export function ticksOf(
  { dots, hasEventTime }: StreamFrame,
  width: number,
): { time: number; text: string }[] {
  if (!hasEventTime) return [];
  const times = dots.map(({ time }) => time / MICROSECONDS);
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const length = (last - first) / 1000;
  const format = utcFormat(
    length < 4
      ? '%M:%S.%L'
      : length < 600
        ? '%H:%M:%S'
        : length < 86_400
          ? '%H:%M'
          : length < 400_000
            ? '%m-%d %H:%M'
            : '%Y-%m-%d',
  );
  const ticks = scaleUtc([first, last], [0, 1]).ticks(Math.max(2, Math.floor(width / 130)));
  return ticks.map((date) => ({ time: date.getTime() * MICROSECONDS, text: format(date) }));
}

export interface PlacedAttempt {
  readonly attempt: AttemptLine;
  readonly level: number;
  /** The note goes after the attempt or, where there is no room, before it. */
  readonly noteX: number;
  readonly isNoteBefore: boolean;
}

/** Puts each attempt on the first level on which it and its note have room. */
export function placeAttempts(
  attempts: readonly AttemptLine[],
  x: TimeScale,
  width: number,
): PlacedAttempt[] {
  const levels: [number, number][][] = [];
  return attempts.map((attempt) => {
    const [from, to] = [Math.max(0, x(attempt.cells[0].time) - 10), Math.max(0, x(attempt.until)) + 12];
    const noteWidth = attempt.note.length * 5.8;
    const isNoteBefore = to + noteWidth > width && from > noteWidth;
    const taken: [number, number] = isNoteBefore ? [from - noteWidth - 8, to] : [from, to + noteWidth + 8];
    let level = levels.findIndex((spans) =>
      spans.every(([left, right]) => right <= taken[0] || taken[1] <= left),
    );
    if (level < 0) level = levels.push([]) - 1;
    levels[level].push(taken);
    return { attempt, level, noteX: isNoteBefore ? from - 3 : Math.min(to, width - noteWidth), isNoteBefore };
  });
}
