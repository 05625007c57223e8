import type { Work } from '../engine/work.ts';
import { splitDelimited } from './forms/delimited.ts';
import { findSeparator } from './forms/separator.ts';
import type { Sheet } from './sheet.ts';
import { TableError, checkLength } from './table-error.ts';

const HEAD_CHARACTERS = 65_536;

/** Tells the form of a text from its content, and splits it into cells. */
export function* splitText(text: string, separator?: string): Work<Sheet> {
  checkLength(text.length);
  if (separator !== undefined && (separator.length !== 1 || separator === '"'))
    throw new TableError('The separator must be one character, and not a double quote.');
  const start = text.startsWith('\ufeff') ? 1 : 0;
  const head = text.slice(start, HEAD_CHARACTERS);
  return yield* splitDelimited(text, separator ?? findSeparator(head) ?? '\n', start);
}
