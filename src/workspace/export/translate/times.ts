import type { Call, Expression } from '../../../engine/syntax/tree.ts';
import { DAY } from '../../../engine/values/calendar.ts';
import { FUNCTIONS } from '../../../engine/values/functions/registry.ts';
import { findUnit, unabbreviated, type TimeUnit } from '../../../engine/values/intervals.ts';
import {
  BIGINT,
  DATE,
  INTEGER,
  TIMESTAMP,
  isMoment,
  isNumeric,
  isWhole,
} from '../../../engine/values/types.ts';
import { sql, type Piece } from '../draft.ts';
import type { Translation } from './translation.ts';

type Binary = Expression & { kind: 'binary' };

function asTimestamp(node: Expression, translation: Translation): Piece {
  return translation.typeOf(node).kind === 'date' ? translation.cast(node, TIMESTAMP) : node;
}

function isGap(node: Expression, translation: Translation): node is Binary {
  return (
    node.kind === 'binary' &&
    node.operator === '-' &&
    [node.left, node.right].every((side) => isMoment(translation.typeOf(side)))
  );
}

/** The whole units in `later - earlier`, if the node is that or a multiple of it. */
export function timeGap(node: Expression, unit: string, translation: Translation): Piece | undefined {
  if (node.kind === 'binary' && node.operator === '*') {
    const [left, right] = [node.left, node.right].map((side) => timeGap(side, unit, translation));
    const units = left ?? right;
    return units && sql`(${translation.cast(units, BIGINT)} * ${left ? node.right : node.left})`;
  }
  if (!isGap(node, translation) || translation.typeOf(node).kind !== 'interval') return undefined;
  return translation.target.between(
    unit,
    asTimestamp(node.right, translation),
    asTimestamp(node.left, translation),
  );
}

function moved(
  unit: string,
  count: Piece,
  time: Expression,
  node: Expression,
  translation: Translation,
): Piece {
  const { target } = translation;
  // Flink takes no BIGINT here.
  const amount = translation.isFor('flink') ? translation.cast(count, INTEGER) : count;
  if (translation.typeOf(node).kind !== 'date')
    return target.add(unit, amount, asTimestamp(time, translation));
  const sum = target.add(unit, amount, time);
  return translation.isFor('databricks') ? translation.cast(sum, DATE) : sum;
}

function shifted(
  time: Expression,
  sign: '+' | '-',
  amount: Expression,
  node: Expression,
  translation: Translation,
): Piece {
  const type = translation.typeOf(amount);
  if (!isNumeric(type)) {
    return sql`(${translation.typeOf(node).kind === 'date' ? time : asTimestamp(time, translation)} ${sign} ${amount})`;
  }
  const days = sign === '-' ? sql`-(${amount})` : amount;
  if (isWhole(type)) return moved('DAY', days, time, node, translation);
  const [unit, perDay] = translation.isFor('flink') ? ['SECOND', '86400'] : ['MILLISECOND', '86400000'];
  return moved(unit, sql`CAST(ROUND((${days}) * ${perDay}, 0) AS BIGINT)`, time, node, translation);
}

export function translateTimeArithmetic(node: Binary, translation: Translation): void {
  const { operator, left, right, span } = node;
  if (operator !== '+' && operator !== '-') {
    if (translation.isFor('flink')) compareGap(node, translation);
    return;
  }
  if (isGap(node, translation)) {
    if (!isWhole(translation.typeOf(node))) return;
    translation.change(
      span,
      translation.target.between('DAY', right, left),
      'does not give a number of days for one date minus another.',
    );
    return;
  }
  const [time, amount] = isMoment(translation.typeOf(left)) ? [left, right] : [right, left];
  const { kind } = translation.typeOf(time);
  if (kind !== 'date' && kind !== 'timestamp') return;
  const piece = shifted(time, operator, amount, node, translation);
  if (isNumeric(translation.typeOf(amount))) {
    const isKnown = translation.isFor('databricks') && translation.typeOf(node).kind === 'date';
    translation.change(span, piece, 'does not add a number of days to a time.', isKnown ? 'runs' : 'refused');
  } else if (kind !== translation.typeOf(node).kind) {
    translation.change(
      span,
      piece,
      'does not add a part of a day to a date.',
      translation.isFor('databricks') ? 'runs' : 'refused',
    );
  }
}

/** `b - a < length` becomes `b < a + length`. */
function compareGap(node: Binary, translation: Translation): void {
  const { operator, left, right, span } = node;
  const expr = translation.meanings.of(node);
  if (
    !/[<=>]/.test(operator) ||
    expr?.kind !== 'call' ||
    expr.args.some(({ type }) => type.kind !== 'interval')
  )
    return;
  const sign = operator === '!=' ? '<>' : operator;
  const [gap, length] = isGap(left, translation) ? [left, right] : [right, left];
  if (!isGap(gap, translation)) return;
  const [later, limit] = [
    asTimestamp(gap.left, translation),
    sql`${asTimestamp(gap.right, translation)} + ${length}`,
  ];
  translation.change(
    span,
    gap === left ? sql`(${later} ${sign} ${limit})` : sql`(${limit} ${sign} ${later})`,
    'cannot subtract two times.',
  );
}

const PARTS = ['YEAR', 'QUARTER', 'MONTH', 'WEEK', 'DAY', 'HOUR', 'MINUTE', 'SECOND'];

function extracted(word: string, time: Expression, translation: Translation): Piece | undefined {
  const { target } = translation;
  const part = findUnit(unabbreviated(word))?.name ?? word.toUpperCase();
  if (part === 'EPOCH' && isMoment(translation.typeOf(time))) {
    return target.between('SECOND', "TIMESTAMP '1970-01-01 00:00:00'", asTimestamp(time, translation));
  }
  if (part === 'EPOCH') return timeGap(time, 'SECOND', translation);
  if (part === 'DOW' || part === 'DAY_OF_WEEK') {
    // The engines number the days differently. This date was a Monday.
    return sql`(MOD(${target.between('DAY', "DATE '1900-01-01'", translation.cast(time, DATE))}, 7) + 1)`;
  }
  if (part === 'DOY' || part === 'DAY_OF_YEAR') return sql`EXTRACT(DOY FROM ${time})`;
  if (!PARTS.includes(part)) return undefined;
  const value = sql`EXTRACT(${part} FROM ${PARTS.indexOf(part) > PARTS.indexOf('DAY') ? asTimestamp(time, translation) : time})`;
  return part === 'SECOND' && translation.isFor('databricks') ? sql`FLOOR(${value})` : value;
}

/** The vendors put the unit first or last, so it is found by what the compiler took for one. */
function withUnit(
  call: Call,
  translation: Translation,
): { word?: string; isLast: boolean; rest: Expression[] } {
  const expr = translation.meanings.of(call);
  const args = expr?.kind === 'call' ? expr.args : [];
  const index = args.findIndex((arg) => arg.kind === 'constant' && typeof arg.value === 'string');
  const unit = args[index];
  const word = unit?.kind === 'constant' ? (unit.value as string) : undefined;
  return { word, isLast: index > 0, rest: call.args.filter((_, i) => i !== index) };
}

/** A function of time in the target's words. Undefined if the call is none, or if no words for it are known. */
export function timeFunction(name: string, call: Call, translation: Translation): Piece | undefined {
  const { target } = translation;
  const { word, isLast, rest } = withUnit(call, translation);
  const unit = findUnit(unabbreviated(word ?? 'DAY'));
  const startOf = (time: Expression, { name: unitName }: TimeUnit): Piece | undefined =>
    // With the unit last, a week starts on Sunday.
    unitName === 'WEEK' && isLast && name !== 'TRUNC'
      ? undefined
      : target.truncate(unitName, asTimestamp(time, translation));
  if (name === 'EXTRACT') return word && extracted(word, rest[0], translation);
  if ([...PARTS, 'DAY_OF_WEEK', 'DAY_OF_YEAR'].includes(name))
    return extracted(name, call.args[0], translation);
  if (!unit || (unit.name === 'MICROSECOND' && translation.isFor('trino'))) return undefined;
  switch (name) {
    case 'DATE':
      return translation.cast(rest[0], DATE);
    case 'TRUNC':
    case 'DATE_TRUNC':
    case 'TIMESTAMP_TRUNC': {
      const start = isMoment(translation.typeOf(call)) ? startOf(rest[0], unit) : undefined;
      return start && translation.typeOf(call).kind === 'date' ? translation.cast(start, DATE) : start;
    }
    case 'TIMESTAMPDIFF':
    case 'TIMESTAMP_DIFF':
    case 'DATE_DIFF':
    case 'DATETIME_DIFF':
    case 'DATEDIFF': {
      const times = isLast || !word ? rest.toReversed() : rest;
      // With a unit, the DATEDIFF of Databricks counts whole ones.
      const isOwn =
        word !== undefined && translation.source.functions.get(call.name) !== FUNCTIONS.get(call.name);
      const countsBoundaries = !isOwn && name.startsWith('DATE') && (name !== 'DATE_DIFF' || isLast);
      const isInDays = unit.length === DAY && times.every((time) => translation.typeOf(time).kind === 'date');
      const [from, to] = times.map((time) =>
        isInDays ? time : countsBoundaries ? startOf(time, unit) : asTimestamp(time, translation),
      );
      return from && to && target.between(unit.name, from, to);
    }
    case 'TIMESTAMPADD':
    case 'DATE_ADD':
    case 'DATE_SUB':
      if (word) return moved(unit.name, rest[0], rest[1], call, translation);
      return shifted(rest[0], name === 'DATE_SUB' ? '-' : '+', rest[1], call, translation);
    default:
      return undefined;
  }
}
