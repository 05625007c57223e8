import type { Rows, Setup } from '../setup.ts';

// In all of an example's text, backticks mark code.

export interface Example {
  /** Links hold it, so it never changes. */
  readonly name: string;
  readonly title: string;
  /** The task, in a sentence. */
  readonly summary: string;
  /** How the query does it. */
  readonly method: string;
  /** What it finds in this data. */
  readonly finding: string;
  /** Other words that people search for. */
  readonly keywords: string;
  readonly setup: Setup;
  readonly rows: Rows;
}
