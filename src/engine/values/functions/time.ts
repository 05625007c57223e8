import { ValueError } from '../../errors.ts';
import { quote } from '../../wording.ts';
import { arithmetic } from '../arithmetic.ts';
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
import { add, divide, multiply, remainder, rescale, subtract, type Exact } from '../exact.ts';
import { findUnit, requireUnit, unabbreviated, type TimeUnit } from '../intervals.ts';
import { strict, type Operand, type Operation } from '../operation.ts';
import {
  BIGINT,
  DATE,
  DAY_COUNT,
  MAX_PRECISION,
  TIMESTAMP,
  decimal,
  isMoment,
  scaleOf,
  typeName,
} from '../types.ts';
import type { ScalarForm, ScalarFunction } from './definition.ts';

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
  throw new ValueError('TYPE_MISMATCH', `${typeName(type)} has no part called ${quote(word)}.`);
}

function fieldFunction(name: string, value: number, summary: string): ScalarFunction {
  return {
    names: [name],
    usage: 'time',
    summary,
    example: [`${name}(TIMESTAMP '2025-05-17 09:30:15')`, value],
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
  return requireUnit(unabbreviated(operand.value as string));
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

type Distance = (from: Exact, to: Exact, unit: TimeUnit) => Exact;

function boundariesBetween(from: Exact, to: Exact, unit: TimeUnit): Exact {
  return wholeUnitsBetween(truncateMoment(from, unit), truncateMoment(to, unit), unit);
}

/** BigQuery's weeks start on Sunday. */
function truncateFromSunday(moment: Exact, unit: TimeUnit): Exact {
  const lead = unit.name === 'WEEK' ? DAY : 0;
  return subtract(truncateMoment(add(moment, lead), unit), lead);
}

function boundariesFromSunday(from: Exact, to: Exact, unit: TimeUnit): Exact {
  return wholeUnitsBetween(truncateFromSunday(from, unit), truncateFromSunday(to, unit), unit);
}

function earlierFirst(distance: Distance): ScalarForm {
  return {
    usage: 'unit, earlier, later',
    parameters: ['unit', 'instant', 'instant'],
    bind: ([word]) => {
      const unit = unitOf(word);
      return strict(BIGINT, (_: string, from: Exact, to: Exact) => distance(from, to, unit));
    },
  };
}

function laterFirst(distance: Distance): ScalarForm {
  return {
    usage: 'later, earlier, unit',
    parameters: ['instant', 'instant', 'unit'],
    bind: ([, , word]) => {
      const unit = unitOf(word);
      return strict(BIGINT, (to: Exact, from: Exact) => distance(from, to, unit));
    },
  };
}

export const DAYS_BETWEEN: ScalarForm = {
  usage: 'later, earlier',
  parameters: ['moment', 'moment'],
  bind: () => strict(BIGINT, (to: Exact, from: Exact) => daysSince1970(to) - daysSince1970(from)),
};

const UNITS_ADDED: ScalarForm = {
  usage: 'unit, count, time',
  parameters: ['unit', 'integer', 'moment'],
  bind: addUnits,
};

function moving(operator: '+' | '-'): ScalarForm {
  return {
    usage: 'time, length',
    parameters: ['moment', 'any'],
    bind: ([time, length]) => arithmetic(operator, time, length),
  };
}

const START_OF_UNIT: ScalarForm = {
  usage: 'unit, time',
  parameters: ['unit', 'moment'],
  bind: ([word, { type }]) => {
    const unit = unitOf(word);
    return strict(type, (_: string, moment: Exact) => truncateMoment(moment, unit));
  },
};

const START_OF_UNIT_LAST: ScalarForm = {
  usage: 'time, unit',
  parameters: ['moment', 'unit'],
  bind: ([{ type }, word]) => {
    const unit = unitOf(word);
    return strict(type, (moment: Exact) => truncateFromSunday(moment, unit));
  },
};

/** `FLOOR(time TO unit)` and `CEIL(time TO unit)`. */
export function roundingTime(mode: 'floor' | 'ceiling'): ScalarForm {
  return {
    usage: 'time TO unit',
    parameters: ['moment', 'unit'],
    bind: ([{ type }, word]) => {
      const unit = unitOf(word);
      return strict(type, (moment: Exact) => {
        const start = truncateFromSunday(moment, unit);
        if (mode === 'floor' || start === moment) return start;
        return unit.type.kind === 'months'
          ? addMonths(start, unit.length)
          : checkMoment(add(start, unit.length));
      });
    },
  };
}

/** Oracle's TRUNC. With no time left, the result is a DATE, and so subtracts to a number of days. */
export function truncateByMask({ type }: Operand, mask: Operand = { type: DATE, value: 'DD' }): Operation {
  if (typeof mask.value !== 'string' || /^(DAY|DY|D|WW?)$/i.test(mask.value)) {
    // Oracle reads 'DAY' as the start of a week that depends on the session, and Snowflake as the day.
    throw new ValueError(
      'UNKNOWN_UNIT',
      "Products differ on this unit, or do not have it. Write 'YYYY', 'Q', 'MM', 'IW' (the week from Monday), 'DD', 'HH24' or 'MI'.",
    );
  }
  const unit = unitOf(mask);
  const keepsTime = unit.type.kind === 'interval' && unit.length < DAY;
  return strict(keepsTime ? type : DATE, (moment: Exact) => truncateMoment(moment, unit));
}

/** Seconds at this scale are microseconds, which is how moments are held. */
const EPOCH_SECONDS = decimal(MAX_PRECISION, 6, true);

export const TIME_FUNCTIONS: readonly ScalarFunction[] = [
  {
    names: ['EXTRACT', 'DATE_PART'],
    usage: 'part FROM time',
    summary: 'One part of a date, a time or an interval, such as its YEAR, HOUR or DAY_OF_WEEK.',
    example: ["EXTRACT(MONTH FROM DATE '2025-05-17')", 5],
    parameters: ['unit', 'any'],
    bind: ([word, time]) => {
      const read = fieldReader(word.value as string, time);
      return strict(BIGINT, (_: string, value: Exact) => read(value));
    },
  },
  {
    names: ['DATE_TRUNC'],
    summary: 'The start of the year, month, week, day, hour or minute that holds the time.',
    example: ["DATE_TRUNC('month', DATE '2025-05-17')", '2025-05-01'],
    ...START_OF_UNIT,
    otherForms: [START_OF_UNIT_LAST],
  },
  {
    names: ['TIMESTAMP_TRUNC', 'DATETIME_TRUNC'],
    summary: 'The start of the unit that holds the time. A week starts on Sunday, as in BigQuery.',
    example: ["TIMESTAMP_TRUNC(TIMESTAMP '2025-05-17 09:30:15', HOUR)", '2025-05-17 09:00:00'],
    ...START_OF_UNIT_LAST,
  },
  {
    names: ['TIMESTAMPDIFF'],
    summary: 'The number of whole units from one time to the other.',
    example: ["TIMESTAMPDIFF(HOUR, '2025-05-17 09:30', '2025-05-17 11:00')", 1],
    ...earlierFirst(wholeUnitsBetween),
  },
  {
    names: ['DATE_DIFF'],
    summary:
      'The number of whole units from one time to the other. With the unit last, as in BigQuery, the later time comes first and boundaries are counted.',
    example: ["DATE_DIFF('day', DATE '2025-05-01', DATE '2025-05-17')", 16],
    ...earlierFirst(wholeUnitsBetween),
    otherForms: [laterFirst(boundariesFromSunday)],
  },
  {
    names: ['TIMESTAMP_DIFF'],
    summary: 'The number of whole units from the second time to the first.',
    example: ["TIMESTAMP_DIFF('2025-05-17 11:00', '2025-05-17 09:30', MINUTE)", 90],
    ...laterFirst(wholeUnitsBetween),
  },
  {
    names: ['DATETIME_DIFF'],
    summary: 'The number of unit boundaries crossed from the second time to the first.',
    example: ["DATETIME_DIFF('2025-05-17 11:00', '2025-05-17 09:30', HOUR)", 2],
    ...laterFirst(boundariesFromSunday),
  },
  {
    names: ['DATEDIFF'],
    summary:
      'The number of unit boundaries crossed: from 10:00:59 to 10:01:00 is one minute. `DATEDIFF(later, earlier)` counts days.',
    example: ["DATEDIFF(minute, '2025-05-17 10:00:59', '2025-05-17 10:01:00')", 1],
    ...earlierFirst(boundariesBetween),
    otherForms: [DAYS_BETWEEN],
  },
  {
    names: ['TIMESTAMPADD', 'DATEADD'],
    summary: 'The time moved by that many units.',
    example: ["TIMESTAMPADD(DAY, 3, DATE '2025-05-30')", '2025-06-02'],
    ...UNITS_ADDED,
    otherForms: [moving('+')],
  },
  {
    names: ['DATE_ADD', 'TIMESTAMP_ADD', 'DATETIME_ADD'],
    summary:
      'The time moved on by that many units. `DATE_ADD(time, length)` takes an interval or a number of days.',
    example: ["DATE_ADD(DATE '2025-05-30', INTERVAL 3 DAY)", '2025-06-02'],
    ...UNITS_ADDED,
    otherForms: [moving('+')],
  },
  {
    names: ['DATE_SUB', 'TIMESTAMP_SUB', 'DATETIME_SUB'],
    summary: 'The time moved back by an interval or a number of days.',
    example: ["DATE_SUB(DATE '2025-05-30', INTERVAL 3 DAY)", '2025-05-27'],
    ...moving('-'),
  },
  {
    names: ['ADD_MONTHS'],
    usage: 'time, months',
    summary: 'The time moved by that many months. The last day of a month goes to the last day of the other.',
    example: ["ADD_MONTHS(DATE '2025-02-28', 1)", '2025-03-31'],
    parameters: ['moment', 'integer'],
    bind: ([{ type }]) =>
      strict(type, (moment: Exact, months: Exact) => {
        const nextDay = add(moment, DAY);
        return dateOf(nextDay).day === 1
          ? subtract(addMonths(nextDay, Number(months)), DAY)
          : addMonths(moment, Number(months));
      }),
  },
  {
    names: ['NUMTODSINTERVAL', 'NUMTOYMINTERVAL'],
    usage: 'count, unit',
    summary: 'An interval of that many units.',
    example: ["NUMTODSINTERVAL(90, 'SECOND')", '0 00:01:30'],
    parameters: ['number', 'unit'],
    bind: ([count, word]) => {
      const unit = unitOf(word);
      const type = count.type.kind === 'double' ? DAY_COUNT : count.type;
      return strict(unit.type, (amount: Exact) => rescale(multiply(amount, unit.length), scaleOf(type), 0), [
        type,
      ]);
    },
  },
  {
    names: ['DATE'],
    usage: 'time',
    summary: 'The date of a timestamp.',
    example: ["DATE(TIMESTAMP '2025-05-17 09:30:15')", '2025-05-17'],
    parameters: ['moment'],
    bind: () => strict(DATE, startOfDay),
  },
  {
    names: ['LAST_DAY', 'LAST_DAY_OF_MONTH'],
    usage: 'date',
    summary: 'The last day of the month that holds the date.',
    example: ["LAST_DAY(DATE '2024-02-10')", '2024-02-29'],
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
    example: ['FROM_UNIXTIME(86400)', '1970-01-02 00:00:00'],
    parameters: ['number'],
    bind: () => strict(TIMESTAMP, checkMoment, [EPOCH_SECONDS]),
  },
  {
    names: ['TO_UNIXTIME'],
    usage: 'time',
    summary: 'The seconds from the start of 1970 to the time.',
    example: ["TO_UNIXTIME(DATE '1970-01-02')", 86400],
    parameters: ['moment'],
    bind: () => strict(EPOCH_SECONDS, (moment: Exact) => moment),
  },
  {
    names: ['TIMESTAMP_MILLIS'],
    usage: 'milliseconds',
    summary: 'The timestamp that many milliseconds after the start of 1970.',
    example: ['TIMESTAMP_MILLIS(1500)', '1970-01-01 00:00:01.500'],
    parameters: ['integer'],
    bind: () => strict(TIMESTAMP, (count: Exact) => checkMoment(multiply(count, MILLISECOND))),
  },
  fieldFunction('YEAR', 2025, 'The year.'),
  fieldFunction('QUARTER', 2, 'The quarter of the year, from 1 to 4.'),
  fieldFunction('MONTH', 5, 'The month, from 1 to 12.'),
  fieldFunction('WEEK', 20, 'The ISO week of the year, from 1 to 53.'),
  fieldFunction('DAY', 17, 'The day of the month.'),
  fieldFunction('DAY_OF_WEEK', 6, 'The day of the week: Monday is 1 and Sunday 7.'),
  fieldFunction('DAY_OF_YEAR', 137, 'The day of the year, from 1 to 366.'),
  fieldFunction('HOUR', 9, 'The hour, from 0 to 23.'),
  fieldFunction('MINUTE', 30, 'The minute, from 0 to 59.'),
  fieldFunction('SECOND', 15, 'The whole second, from 0 to 59.'),
];
