import { LIMITS } from '../engine/limits.ts';
import { formatCount } from '../engine/wording.ts';
import type { Choice } from './options.ts';

/** Text that cannot be read as a table. */
export class TableError extends Error {
  override readonly name = 'TableError';
  /** Counted from 1. */
  readonly line?: number;
  /** Options that would get past this error. */
  readonly choices: readonly Choice[];

  constructor(message: string, line?: number, choices: readonly Choice[] = []) {
    super(message);
    this.line = line;
    this.choices = choices;
  }
}

export function checkLength(characters: number): void {
  if (characters <= LIMITS.tableCharacters) return;
  throw new TableError(`The table is larger than the limit of ${LIMITS.tableCharacters / 2 ** 20} MB.`);
}

export function checkSize(rows: number, columns: number): void {
  if (rows > LIMITS.tableRows)
    throw new TableError(`The table has more than the limit of ${formatCount(LIMITS.tableRows)} rows.`);
  if (columns > LIMITS.tableColumns)
    throw new TableError(`The table has more than the limit of ${formatCount(LIMITS.tableColumns)} columns.`);
  // Text of the greatest length has no more cells, unless its rows leave most of theirs out.
  if (rows * columns > LIMITS.tableCharacters)
    throw new TableError(
      `The table has more than the limit of ${formatCount(LIMITS.tableCharacters)} cells.`,
    );
}
