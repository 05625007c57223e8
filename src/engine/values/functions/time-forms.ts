import { ValueError } from '../../errors.ts';
import { arithmetic } from '../arithmetic.ts';
import {
  DAY,
  addMonths,
  checkMoment,
  dateOf,
  dayOfWeek,
  daysSince1970,
  momentOf,
  monthsBetween,
  startOfDay,
} from '../calendar.ts';
import { add, divide, multiply, subtract, type Exact } from '../exact.ts';
import { requireUnit, unabbreviated, type TimeUnit } from '../intervals.ts';
import { strict, type Operand, type Operation } from '../operation.ts';
import { BIGINT, DATE, TIMESTAMP } from '../types.ts';
import type { ScalarForm } from './definition.ts';

function truncateMoment(moment: Exact, unit: TimeUnit): Exact {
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

export function boundariesBetween(from: Exact, to: Exact, unit: TimeUnit): Exact {
  return wholeUnitsBetween(truncateMoment(from, unit), truncateMoment(to, unit), unit);
}

/** BigQuery's weeks start on Sunday. */
function truncateFromSunday(moment: Exact, unit: TimeUnit): Exact {
  const lead = unit.name === 'WEEK' ? DAY : 0;
  return subtract(truncateMoment(add(moment, lead), unit), lead);
}

export function boundariesFromSunday(from: Exact, to: Exact, unit: TimeUnit): Exact {
  return wholeUnitsBetween(truncateFromSunday(from, unit), truncateFromSunday(to, unit), unit);
}

export function earlierFirst(distance: Distance): ScalarForm {
  return {
    usage: 'unit, earlier, later',
    parameters: ['unit', 'instant', 'instant'],
    bind: ([word]) => {
      const unit = unitOf(word);
      return strict(BIGINT, (_: string, from: Exact, to: Exact) => distance(from, to, unit));
    },
  };
}

export function laterFirst(distance: Distance): ScalarForm {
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

export const UNITS_ADDED: ScalarForm = {
  usage: 'unit, count, time',
  parameters: ['unit', 'integer', 'moment'],
  bind: addUnits,
};

export function moving(operator: '+' | '-'): ScalarForm {
  return {
    usage: 'time, length',
    parameters: ['moment', 'any'],
    bind: ([time, length]) => arithmetic(operator, time, length),
  };
}

export const START_OF_UNIT: ScalarForm = {
  usage: 'unit, time',
  parameters: ['unit', 'moment'],
  bind: ([word, { type }]) => {
    const unit = unitOf(word);
    return strict(type, (_: string, moment: Exact) => truncateMoment(moment, unit));
  },
};

export const START_OF_UNIT_LAST: ScalarForm = {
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
