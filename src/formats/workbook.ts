import { unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { MILLISECOND, timeOfDay } from '../engine/values/calendar.ts';
import { multiply, type Exact } from '../engine/values/exact.ts';
import { formatDate, formatTime, formatTimestamp } from '../engine/values/time-text.ts';
import { didYouMean, quote, quoteAll } from '../engine/wording.ts';
import { quoteIfNeeded } from './forms/delimited.ts';
import { TableError, checkLength } from './table-error.ts';

export interface SheetText {
  readonly text: string;
  readonly sheet: string;
  /** The names of the other sheets that hold data. */
  readonly otherSheets: readonly string[];
}

type Rows = readonly (readonly unknown[])[];

/** One sheet of an .xlsx file as CSV: the one named, or else the first that holds data. */
export async function workbookToText(bytes: Uint8Array, wanted?: string): Promise<SheetText> {
  const sheets = (await readSheets(bytes)).filter(({ data }) => data.length > 0);
  if (sheets.length === 0) throw new TableError('The workbook holds no data.');
  const names = sheets.map(({ sheet }) => sheet);
  const found = sheets.find(
    ({ sheet }) => wanted === undefined || sheet.toUpperCase() === wanted.toUpperCase(),
  );
  if (!found) {
    const advice = didYouMean(wanted ?? '', names) || ` There is ${quoteAll(names)}.`;
    throw new TableError(`There is no sheet ${quote(wanted ?? '')} with data.${advice}`);
  }
  return {
    text: toCsv(found.data),
    sheet: found.sheet,
    otherSheets: names.filter((name) => name !== found.sheet),
  };
}

async function readSheets(bytes: Uint8Array): Promise<{ sheet: string; data: Rows }[]> {
  try {
    checkUnpackedLength(bytes);
    // A cell holds a double, which Excel saves with more digits than it shows: 0.1 as 0.10000000000000001.
    const parseNumber = (digits: string): string => (/^-?\d+$/.test(digits) ? digits : shownDigits(digits));
    return await readWorkbook(new Uint8Array(bytes).buffer, { parseNumber });
  } catch (error) {
    if (error instanceof TableError) throw error;
    throw new TableError(
      'The file is a zip archive, but not an .xlsx workbook that can be read. Save it as CSV.',
    );
  }
}

function shownDigits(digits: string): string {
  return String(Number(Number(digits).toPrecision(15)));
}

/** Looks only at the archive's directory, so that a small file cannot unpack to a huge one. */
function checkUnpackedLength(bytes: Uint8Array): void {
  let length = 0;
  const filter = ({ originalSize }: { originalSize: number }): boolean => {
    length += originalSize;
    return false;
  };
  unzipSync(bytes, { filter });
  checkLength(length);
}

function toCsv(rows: Rows): string {
  const formats = rows[0].map((_, column) => formatOfMoments(rows.map((cells) => cells[column])));
  const spell = (cell: unknown, column: number): string =>
    cell instanceof Date
      ? formats[column](momentIn(cell))
      : quoteIfNeeded(String((cell as string | null) ?? ''));
  return rows.map((cells) => `${cells.map(spell).join(',')}\n`).join('');
}

/** Excel has one type for all three, and counts a bare time from a day in 1899. */
function formatOfMoments(cells: readonly unknown[]): (moment: Exact) => string {
  const dates = cells.filter((cell) => cell instanceof Date);
  if (dates.every((date) => date.getUTCFullYear() < 1900)) return (moment) => formatTime(timeOfDay(moment));
  return dates.every((date) => timeOfDay(momentIn(date)) === 0) ? formatDate : formatTimestamp;
}

function momentIn(date: Date): Exact {
  return multiply(date.getTime(), MILLISECOND);
}
