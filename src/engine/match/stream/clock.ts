import { firstWhere } from '../../values/int-list.ts';

/** When things happen on a stream. Times are microseconds, and an arrival is an index into the source's rows. */
export interface Clock {
  /** For each row that reaches the matcher. */
  readonly times: Float64Array;
  readonly arrivalOfRow: Int32Array;
  /** After each arrival, and then Infinity for the end of the input. */
  readonly watermarks: Float64Array;
}

/** The first arrival, from `from` on, after which the watermark is at `time` or past it. */
export function arrivalReaching({ watermarks }: Clock, time: number, from: number): number {
  // It is usually near, so look in growing strides before halving.
  let stride = 1;
  while (from + stride <= watermarks.length && watermarks[from + stride - 1] < time) {
    from += stride;
    stride *= 2;
  }
  if (stride === 1) return from;
  return firstWhere(
    from,
    Math.min(watermarks.length, from + stride),
    (arrival) => watermarks[arrival] >= time,
  );
}
