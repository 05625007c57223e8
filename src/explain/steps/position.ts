/** A step of the matcher in a partition, in terms that mean much the same after an edit. */
export interface StepPosition {
  /** From 0: the row at which the attempt starts or, on Flink, the arrival. Past the last means the end. */
  readonly start: number;
  /** Steps since then. Past the last means the last. */
  readonly offset: number;
}

/** An offset or a start that is past any real one. */
export const LAST = 2 ** 30;

export type Move = 'stay' | 'next' | 'back' | 'nextBacktrack' | 'nextAttempt' | 'nextMatch';
