import type { MatchSoFar } from '../match-so-far.ts';
import type { Attempt } from './attempt.ts';

/**
 * Hears what the stream matcher does in one partition. `arrival` is the arrival at which it happens, or the
 * number of arrivals for the end of the input. Matches are counted from 0 in the partition.
 *
 * Every attempt is announced by `opened` or `finished`. An open one lasts for one row: it then has
 * children or has `failed`, unless it `expired` or was `skipped` first. A finished one is `emitted` or
 * `skipped`, or waits for ever.
 */
export interface StreamObserver {
  /** The watermark has reached the row, and it is about to be offered to every open attempt. */
  row?(arrival: number, row: number): void;
  /** `match` is always the same object, and shows the attempt with the row counted as `variable`. */
  test?(
    arrival: number,
    attempt: Attempt,
    row: number,
    variable: number,
    outcome: boolean | null,
    match: MatchSoFar,
  ): void;
  /** A parent took the row and can take more. If the parent is the blank attempt, this is a new start. */
  opened?(arrival: number, attempt: Attempt): void;
  /** A parent took the row and is a whole match with it. */
  finished?(arrival: number, attempt: Attempt): void;
  /** It has just finished, but `behind` started earlier and is still open. */
  waiting?(arrival: number, attempt: Attempt, behind: Attempt): void;
  failed?(arrival: number, attempt: Attempt, row: number): void;
  expired?(arrival: number, attempt: Attempt): void;
  skipped?(arrival: number, attempt: Attempt, byMatch: number): void;
  emitted?(arrival: number, attempt: Attempt, match: number, resume: number): void;
}
