import { ValueError } from '../../errors.ts';
import { quote } from '../../wording.ts';
import {
  DAY,
  HOUR,
  MILLISECOND,
  MINUTE,
  SECOND,
  dateOf,
  dayOfWeek,
  daysSince1970,
  momentOf,
  timeOfDay,
} from '../calendar.ts';
import { add, divide, remainder, rescale, type Exact } from '../exact.ts';
import { findUnit, unabbreviated } from '../intervals.ts';
import { strict, type Operand } from '../operation.ts';
import { BIGINT, DAY_COUNT, isMoment, typeName } from '../types.ts';
import type { ScalarFunction } from './definition.ts';

type FieldReader = (value: Exact) => Exact;

function dayOfYear(moment: Exact): number {
  return daysSince1970(moment) - daysSince1970(momentOf(dateOf(moment).year, 1, 1)) + 1;
}

/** An ISO week belongs to the year that holds its Thursday. */
function weekOfYear(moment: Exact): number {
  return Math.ceil(dayOfYear(add(moment, (4 - dayOfWeek(moment)) * DAY)) / 7);
}

const CLOCK_FIELDS: Record<string, FieldReader> = {
  HOUR: (value) => divide(remainder(value, DAY), HOUR, 'towardZero'),
  MINUTE: (value) => divide(remainder(value, HOUR), MINUTE, 'towardZero'),
  SECOND: (value) => divide(remainder(value, MINUTE), SECOND, 'towardZero'),
  MILLISECOND: (value) => divide(remainder(value, SECOND), MILLISECOND, 'towardZero'),
};

const MOMENT_FIELDS: Record<string, FieldReader> = {
  YEAR: (moment) => dateOf(moment).year,
  QUARTER: (moment) => Math.ceil(dateOf(moment).month / 3),
  MONTH: (moment) => dateOf(moment).month,
  WEEK: weekOfYear,
  DAY: (moment) => dateOf(moment).day,
  DAY_OF_WEEK: dayOfWeek,
  DOW: dayOfWeek,
  DAY_OF_YEAR: dayOfYear,
  DOY: dayOfYear,
  EPOCH: (moment) => divide(moment, SECOND, 'floor'),
  ...Object.fromEntries(
    Object.entries(CLOCK_FIELDS).map(([name, read]) => [name, (moment: Exact) => read(timeOfDay(moment))]),
  ),
};

const INTERVAL_FIELDS: Record<string, FieldReader> = {
  DAY: (length) => divide(length, DAY, 'towardZero'),
  EPOCH: (length) => divide(length, SECOND, 'towardZero'),
  ...CLOCK_FIELDS,
};

export function fieldReader(word: string, { type }: Operand): FieldReader {
  // Oracle's way to count seconds is `EXTRACT(DAY FROM (later - earlier) * 86400)`.
  if (type === DAY_COUNT && findUnit(word)?.name === 'DAY')
    return (days) => rescale(days, DAY_COUNT.scale, 0, 'towardZero');
  const fields =
    isMoment(type) || type.kind === 'null'
      ? MOMENT_FIELDS
      : type.kind === 'interval'
        ? INTERVAL_FIELDS
        : type.kind === 'time'
          ? CLOCK_FIELDS
          : {};
  const name = findUnit(unabbreviated(word))?.name ?? word.toUpperCase();
  if (Object.hasOwn(fields, name)) return fields[name];
  // Sunday is 1 in BigQuery and 0 in Snowflake.
  if (name === 'DAYOFWEEK')
    throw new ValueError(
      'UNKNOWN_UNIT',
      'Products differ on DAYOFWEEK. With Sunday as 1, it is `EXTRACT(DOW FROM …) % 7 + 1`.',
    );
  throw new ValueError('TYPE_MISMATCH', `${typeName(type)} has no part called ${quote(word)}.`);
}

export function fieldFunction(name: string, value: number, summary: string): ScalarFunction {
  return {
    names: [name],
    usage: 'time',
    summary,
    example: [`${name}(TIMESTAMP '2025-05-17 09:30:15')`, value],
    parameters: ['any'],
    bind: ([time]) => strict(BIGINT, fieldReader(name, time)),
  };
}
