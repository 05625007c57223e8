import { ValueError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { formatCount } from '../wording.ts';
import type { Work } from '../work.ts';

const ROWS_PER_SLICE = 50_000;

/** Counts the rows that a query reads over and over, which is how it would come to take quadratic time. */
export class Rereading {
  private rows = 0;
  private pausedAt = 0;

  charge(rows: number, advice: string): void {
    this.rows += rows;
    if (this.rows <= LIMITS.rereadRows) return;
    throw new ValueError(
      'LIMIT',
      `This reads rows again and again, past the limit of ${formatCount(LIMITS.rereadRows)}. ${advice}`,
    );
  }

  get isDueToPause(): boolean {
    return this.rows - this.pausedAt > ROWS_PER_SLICE;
  }

  *pause(fraction: number): Work<void> {
    this.pausedAt = this.rows;
    yield { stage: 'computing', fraction };
  }
}
