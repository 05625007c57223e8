import { ValueError } from '../../errors.ts';
import { MILLISECOND, SECOND, checkMoment, startOfDay, wallClock } from '../../values/calendar.ts';
import { divide, multiply, rescale, type Exact } from '../../values/exact.ts';
import type { ScalarFunction } from '../../values/functions/definition.ts';
import { unitOf, wholeUnitsBetween } from '../../values/functions/time-forms.ts';
import { requireUnit } from '../../values/intervals.ts';
import { strict } from '../../values/operation.ts';
import type { JsonValue } from '../../values/render.ts';
import { formatTimestamp, parseMoment } from '../../values/time-text.ts';
import { BIGINT, DATE, INTEGER, TEXT, TIMESTAMP, type SqlType } from '../../values/types.ts';
import { quote } from '../../wording.ts';
import { confine } from './casts.ts';

/** Each field of Java's date patterns that Rowex knows stands where its digits do in a timestamp. */
const LAYOUT = 'yyyy-MM-dd HH:mm:ss.SSS';
const DEFAULT_FORMAT = 'yyyy-MM-dd HH:mm:ss';
const FORMAT_PARTS = /'([^']*)'|([a-z])\2*|[^]/gi;

/** A format as a list of fixed texts and fields. `at` is where a field stands in `LAYOUT`. */
function partsOf(format: string): { text: string; at?: number }[] {
  return Array.from(format.matchAll(FORMAT_PARTS), ([text, quoted, letter]) => {
    if (!letter) return { text: quoted ?? text };
    if (LAYOUT.split(/\W/).includes(text)) return { text, at: LAYOUT.indexOf(text) };
    throw new ValueError(
      'UNSUPPORTED',
      `Rowex does not know ${quote(text)} in a format. It knows those in ${quote(LAYOUT)}.`,
    );
  });
}

function write(moment: Exact, format: string = DEFAULT_FORMAT): string {
  const full = formatTimestamp(moment).padEnd(LAYOUT.length, '.000');
  return partsOf(format)
    .map(({ text, at }) => (at === undefined ? text : full.slice(at, at + text.length)))
    .join('');
}

/** NULL if the text does not fit, as in Flink. */
function read(text: string, format?: string): Exact | null {
  if (format === undefined) return parseMoment(text.trim());
  let full = '1970-01-01 00:00:00.000';
  let position = 0;
  for (const { text: part, at } of partsOf(format)) {
    const found = text.slice(position, (position += part.length));
    if (at !== undefined) full = full.slice(0, at) + found + full.slice(at + part.length);
    else if (found !== part) return null;
  }
  return position === text.length ? parseMoment(full) : null;
}

function reading(
  name: string,
  value: JsonValue,
  summary: string,
  type: SqlType,
  finish: (moment: Exact) => Exact,
): ScalarFunction {
  return {
    names: [name],
    usage: 'text [, format]',
    summary,
    example: [`${name}('02/01/1970', 'dd/MM/yyyy')`, value],
    parameters: ['text', 'text'],
    optional: 1,
    bind: () =>
      strict(type, (text: string, format?: string) => {
        const moment = read(text, format);
        return moment === null ? null : finish(moment);
      }),
  };
}

export const FLINK_TIME_FUNCTIONS: readonly ScalarFunction[] = [
  {
    names: ['PROCTIME'],
    usage: '',
    summary: 'The clock of the machine. Ordering by it takes rows as they arrive.',
    example: ["PROCTIME() > TIMESTAMP '2020-01-01 00:00:00'", true],
    parameters: [],
    bind: () => ({ type: TIMESTAMP, isClock: true, build: () => wallClock }),
  },
  {
    names: ['TIMESTAMPDIFF'],
    usage: 'unit, earlier, later',
    summary: 'The number of whole units from one time to the other, as an INTEGER.',
    example: ["TIMESTAMPDIFF(DAY, DATE '2025-05-01', DATE '2025-05-17')", 16],
    parameters: ['unit', 'moment', 'moment'],
    bind: ([word]) => {
      const unit = unitOf(word);
      // Flink counts whole seconds first, even for a smaller unit.
      const counted = unit.type.kind === 'interval' && unit.length < SECOND ? requireUnit('SECOND') : unit;
      return strict(INTEGER, (_: string, from: Exact, to: Exact) =>
        confine(multiply(wholeUnitsBetween(from, to, counted), counted.length / unit.length), INTEGER),
      );
    },
  },
  {
    names: ['TO_TIMESTAMP_LTZ'],
    usage: 'count [, places]',
    summary: 'The timestamp that many milliseconds after the start of 1970, or seconds if places is 0.',
    example: ['TO_TIMESTAMP_LTZ(1500, 3)', '1970-01-01 00:00:01.500'],
    parameters: ['integer', 'integer'],
    optional: 1,
    bind: () =>
      strict(TIMESTAMP, (count: Exact, places: Exact = 3) => {
        if (places === 0 || places === 3)
          return checkMoment(multiply(rescale(count, places, 3), MILLISECOND));
        throw new ValueError('BAD_VALUE', 'TO_TIMESTAMP_LTZ takes 0 for seconds or 3 for milliseconds.');
      }),
  },
  {
    names: ['FROM_UNIXTIME'],
    usage: 'seconds [, format]',
    summary: 'The time that many seconds after the start of 1970, as text.',
    example: ["FROM_UNIXTIME(86400, 'yyyy-MM-dd')", '1970-01-02'],
    parameters: ['integer', 'text'],
    optional: 1,
    bind: () =>
      strict(TEXT, (seconds: Exact, format?: string) =>
        write(checkMoment(multiply(seconds, SECOND)), format),
      ),
  },
  {
    names: ['DATE_FORMAT'],
    usage: 'time, format',
    summary: `The time as text, in a format made of the parts of ${LAYOUT}.`,
    example: ["DATE_FORMAT(TIMESTAMP '2025-05-17 09:30:15', 'HH:mm')", '09:30'],
    parameters: ['moment', 'text'],
    bind: () => strict(TEXT, write),
  },
  reading(
    'TO_TIMESTAMP',
    '1970-01-02 00:00:00',
    'The timestamp that the text spells.',
    TIMESTAMP,
    (moment) => moment,
  ),
  reading('TO_DATE', '1970-01-02', 'The date that the text spells.', DATE, startOfDay),
  reading(
    'UNIX_TIMESTAMP',
    86400,
    'The seconds from the start of 1970 to the time that the text spells.',
    BIGINT,
    (moment) => divide(moment, SECOND, 'floor'),
  ),
];
