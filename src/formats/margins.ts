import { SAMPLE_ROWS, cellsOf, commonest, type Sheet } from './sheet.ts';
import { isLabel, isTyped } from './typing/notations.ts';

/** Counts the rows at the top that are a title, not the table. `rows` are the sheet's rows that are not blank. */
export function countTitleRows(sheet: Sheet, rows: Int32Array): number {
  const sample = Array.from(rows.subarray(0, SAMPLE_ROWS), (row) => cellsOf(sheet, row));
  const usualWidth = commonest(sample.map((cells) => cells.length).filter((width) => width > 1)) ?? 1;
  const filled = sample.map((cells) => cells.filter((cell) => cell !== ''));
  const isTitleAbove = (title: number, header: number): boolean => {
    const [count, headerCount] = [filled[title].length, filled[header].length];
    const isSetApart = rows[header] - rows[title] > header - title;
    const isIndented = sample[title][0] === '' && sample[header][0] !== '';
    if (count >= headerCount) return false;
    return isSetApart || sample[title].length < usualWidth || (count * 2 <= headerCount && !isIndented);
  };
  const isHeader = (index: number): boolean =>
    sample[index].length >= usualWidth &&
    filled[index].every(isLabel) &&
    sample.slice(0, index).every((_, title) => isTitleAbove(title, index));
  return Math.max(
    0,
    sample.findLastIndex((_, index) => isHeader(index)),
  );
}

/** Whether the first of `rows` names the columns, judged by how it differs from those below it. */
export function looksLikeHeader(sheet: Sheet, rows: Int32Array): boolean {
  const [first, ...rest] = Array.from(rows.subarray(0, SAMPLE_ROWS), (row) => cellsOf(sheet, row));
  const body = rest.filter((cells) => cells.some((cell, column) => cell !== first[column]));
  const headsValues = (name: string, column: number): boolean => {
    const below = body.map((cells) => cells[column] ?? '');
    return isLabel(name) && below.filter(isTyped).length > below.filter(isLabel).length;
  };
  if (first.some(headsValues)) return true;
  const recurs = (name: string, column: number): boolean => body.some((cells) => cells[column] === name);
  return !first.some(isTyped) && !first.every(recurs);
}

const TOTAL = /^(?:grand )?(?:totals?|sum):?$/i;
const ROW_COUNT = /^\(?\d+ (?:rows?|records?)\b/i;

/** Counts the rows at the bottom that are totals or remarks, not data. */
export function countFooterRows(sheet: Sheet, rows: Int32Array, width: number): number {
  if (width < 2) return 0;
  const tail = Array.from(rows.subarray(-SAMPLE_ROWS));
  const filled = tail.map((row) => cellsOf(sheet, row).filter((cell) => cell !== ''));
  const startsFooter = (row: number, index: number): boolean => {
    const [first] = filled[index];
    if (index === 0 || filled.slice(index + 1).some((cells) => cells.length > 1)) return false;
    if (TOTAL.test(first)) return filled.findIndex((cells) => TOTAL.test(cells[0])) === index;
    const isSetApart = row - tail[index - 1] > 1 && isLabel(first) && /\s/.test(first);
    return filled[index].length === 1 && (isSetApart || ROW_COUNT.test(first) || first.startsWith('#'));
  };
  const start = tail.findIndex(startsFooter);
  return start < 0 ? 0 : tail.length - start;
}
