import { ValueError } from '../../errors.ts';
import { quote } from '../../wording.ts';
import {
  DAY,
  HOUR,
  MILLISECOND,
  MINUTE,
  SECOND,
  addMonths,
  checkMoment,
  dateOf,
  dayOfWeek,
  daysInMonth,
  daysSince1970,
  momentOf,
  monthsBetween,
  startOfDay,
  timeOfDay,
} from '../calendar.ts';
import { add, divide, multiply, remainder, subtract, type Exact } from '../exact.ts';
import { findUnit, requireUnit, type TimeUnit } from '../intervals.ts';
import { strict, type Operand, type Operation } from '../operation.ts';
import { BIGINT, DATE, MAX_PRECISION, TIMESTAMP, decimal, isMoment, typeName } from '../types.ts';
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

function fieldReader(word: string, { type }: Operand): FieldReader {
  const fields =
    isMoment(type) || type.kind === 'null'
      ? MOMENT_FIELDS
      : type.kind === 'interval'
        ? INTERVAL_FIELDS
        : type.kind === 'time'
          ? CLOCK_FIELDS
          : {};
  const name = findUnit(word)?.name ?? word.toUpperCase();
  if (Object.hasOwn(fields, name)) return fields[name];
  throw new ValueError('TYPE_MISMATCH', `${typeName(type)} has no part called ${quote(word)}.`);
}

function fieldFunction(name: string, summary: string): ScalarFunction {
  return {
    names: [name],
    usage: 'time',
    summary,
    parameters: ['any'],
    bind: ([time]) => strict(BIGINT, fieldReader(name, time)),
  };
}

export function truncateMoment(moment: Exact, unit: TimeUnit): Exact {
  if (unit.type.kind === 'months') {
    const { year, month } = dateOf(moment);
    return momentOf(year, month - ((month - 1) % unit.length), 1);
  }
  if (unit.name === 'WEEK') return subtract(startOfDay(moment), (dayOfWeek(moment) - 1) * DAY);
  return multiply(divide(moment, unit.length, 'floor'), unit.length);
}

export function wholeUnitsBetween(from: Exact, to: Exact, unit: TimeUnit): Exact {
  const length = unit.type.kind === 'months' ? monthsBetween(from, to) : subtract(to, from);
  return divide(length, unit.length, 'towardZero');
}

export function unitOf(operand: Operand): TimeUnit {
  return requireUnit(operand.value as string);
}

function addUnits([word, , { type }]: readonly Operand[]): Operation {
  const unit = unitOf(word);
  const isInMonths = unit.type.kind === 'months';
  return strict(
    isInMonths || unit.length >= DAY ? type : TIMESTAMP,
    (_: string, count: Exact, moment: Exact) => {
      const length = multiply(count, unit.length);
      return isInMonths ? addMonths(moment, Number(length)) : checkMoment(add(moment, length));
    },
  );
}

/** Seconds at this scale are microseconds, which is how moments are held. */
const EPOCH_SECONDS = decimal(MAX_PRECISION, 6, true);

export const TIME_FUNCTIONS: readonly ScalarFunction[] = [
  {
    names: ['EXTRACT', 'DATE_PART'],
    usage: 'part FROM time',
    summary: 'One part of a date, a time or an interval, such as its YEAR, HOUR or DAY_OF_WEEK.',
    parameters: ['unit', 'any'],
    bind: ([word, time]) => {
      const read = fieldReader(word.value as string, time);
      return strict(BIGINT, (_: string, value: Exact) => read(value));
    },
  },
  {
    names: ['DATE_TRUNC'],
    usage: 'unit, time',
    summary: 'The start of the year, month, week, day, hour or minute that holds the time.',
    parameters: ['unit', 'moment'],
    bind: ([word, { type }]) => {
      const unit = unitOf(word);
      return strict(type, (_: string, moment: Exact) => truncateMoment(moment, unit));
    },
  },
  {
    names: ['TIMESTAMPDIFF', 'DATE_DIFF'],
    usage: 'unit, earlier, later',
    summary: 'The number of whole units from one time to the other.',
    parameters: ['unit', 'moment', 'moment'],
    bind: ([word]) => {
      const unit = unitOf(word);
      return strict(BIGINT, (_: string, from: Exact, to: Exact) => wholeUnitsBetween(from, to, unit));
    },
  },
  {
    names: ['DATEDIFF'],
    usage: 'unit, earlier, later',
    summary: 'The number of unit boundaries crossed: from 10:00:59 to 10:01:00 is one minute.',
    parameters: ['unit', 'moment', 'moment'],
    bind: ([word]) => {
      const unit = unitOf(word);
      return strict(BIGINT, (_: string, from: Exact, to: Exact) =>
        wholeUnitsBetween(truncateMoment(from, unit), truncateMoment(to, unit), unit),
      );
    },
  },
  {
    names: ['TIMESTAMPADD', 'DATEADD', 'DATE_ADD'],
    usage: 'unit, count, time',
    summary: 'The time moved by that many units.',
    parameters: ['unit', 'integer', 'moment'],
    bind: addUnits,
  },
  {
    names: ['DATE'],
    usage: 'time',
    summary: 'The date of a timestamp.',
    parameters: ['moment'],
    bind: () => strict(DATE, startOfDay),
  },
  {
    names: ['LAST_DAY', 'LAST_DAY_OF_MONTH'],
    usage: 'date',
    summary: 'The last day of the month that holds the date.',
    parameters: ['moment'],
    bind: () =>
      strict(DATE, (moment: Exact) => {
        const { year, month } = dateOf(moment);
        return momentOf(year, month, daysInMonth(year, month));
      }),
  },
  {
    names: ['FROM_UNIXTIME'],
    usage: 'seconds',
    summary: 'The timestamp that many seconds after the start of 1970.',
    parameters: ['number'],
    bind: () => strict(TIMESTAMP, checkMoment, [EPOCH_SECONDS]),
  },
  {
    names: ['TO_UNIXTIME'],
    usage: 'time',
    summary: 'The seconds from the start of 1970 to the time.',
    parameters: ['moment'],
    bind: () => strict(EPOCH_SECONDS, (moment: Exact) => moment),
  },
  fieldFunction('YEAR', 'The year.'),
  fieldFunction('QUARTER', 'The quarter of the year, from 1 to 4.'),
  fieldFunction('MONTH', 'The month, from 1 to 12.'),
  fieldFunction('WEEK', 'The ISO week of the year, from 1 to 53.'),
  fieldFunction('DAY', 'The day of the month.'),
  fieldFunction('DAY_OF_WEEK', 'The day of the week: Monday is 1 and Sunday 7.'),
  fieldFunction('DAY_OF_YEAR', 'The day of the year, from 1 to 366.'),
  fieldFunction('HOUR', 'The hour, from 0 to 23.'),
  fieldFunction('MINUTE', 'The minute, from 0 to 59.'),
  fieldFunction('SECOND', 'The whole second, from 0 to 59.'),
];
