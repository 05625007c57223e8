import { ValueError } from '../../errors.ts';
import { quotientType } from '../arithmetic.ts';
import { compareValues } from '../compare.ts';
import { add, divide, rescale, type Exact } from '../exact.ts';
import type { Operand } from '../operation.ts';
import { toText } from '../render.ts';
import {
  BIGINT,
  BOOLEAN,
  DOUBLE,
  MAX_PRECISION,
  TEXT,
  decimal,
  isExact,
  isInterval,
  scaleOf,
  typeName,
  type SqlType,
  type Value,
} from '../types.ts';
import type { AggregateFunction, Fold } from './definition.ts';
import { checkTextLength } from './text.ts';

const asIs = (state: Value): Value => state;

export function sum([{ type }]: readonly Operand[]): Fold {
  if (type.kind === 'double') {
    return {
      type,
      step: (state, value) => ((state as number | null) ?? 0) + (value as number),
      finish: asIs,
    };
  }
  if (!isExact(type) && !isInterval(type) && type.kind !== 'null') {
    throw new ValueError(
      'TYPE_MISMATCH',
      `Only numbers and intervals can be added up, but this is ${typeName(type)}.`,
    );
  }
  const total =
    type.kind === 'decimal'
      ? decimal(MAX_PRECISION, type.scale, type.trimmed)
      : isInterval(type)
        ? type
        : BIGINT;
  return {
    type: total,
    step: (state, value) => add((state as Exact | null) ?? 0, value as Exact),
    finish: asIs,
  };
}

/** The mean as a value of `type`, which has at least the scale of the argument. */
export function average(args: readonly Operand[], type: SqlType): Fold {
  const [from, to] = [scaleOf(args[0].type), scaleOf(type)];
  const finish = (state: Value, count: number): Value => {
    if (state === null) return null;
    return type.kind === 'double'
      ? (state as number) / count
      : divide(rescale(state as Exact, from, to), count);
  };
  return { type, step: sum(args).step, finish };
}

function extreme(name: string, word: string, sign: 1 | -1): AggregateFunction[] {
  const beats = (value: Value, best: Value): boolean =>
    best === null || sign * compareValues(value, best) > 0;
  const byValue: AggregateFunction = {
    names: [name],
    usage: 'value',
    summary: `The ${word} value.`,
    parameters: ['any'],
    fold: ([{ type }]) => ({
      type,
      step: (best, value) => (beats(value, best) ? value : best),
      finish: asIs,
    }),
  };
  const byKey: AggregateFunction = {
    names: [`${name}_BY`],
    usage: 'value, key',
    summary: `The value from the row with the ${word} key.`,
    parameters: ['any', 'any'],
    fold: ([{ type }]) => ({
      type,
      keepsNulls: true,
      step: (best, value, key) =>
        key !== null && beats(key, (best as Value[] | null)?.[1] ?? null) ? [value, key] : best,
      finish: (best) => (best as Value[] | null)?.[0] ?? null,
    }),
  };
  return [byValue, byKey];
}

/** The state is a linked list, `[latest, earlier]`, so that each step shares the steps before it. */
export function collect([{ type }]: readonly Operand[]): Fold {
  const finish = (list: Value): Value => {
    const items: Value[] = [];
    for (let link = list as Value[] | null; link; link = link[1] as Value[] | null) items.push(link[0]);
    return list === null ? null : items.reverse();
  };
  return {
    type: { kind: 'array', element: type },
    keepsNulls: true,
    step: (list, value) => [value, list],
    finish,
  };
}

function joining(name: string, separator: string): AggregateFunction {
  return {
    names: [name],
    usage: 'value [, separator]',
    summary: `The values joined as text, with ${separator ? 'commas' : 'nothing'} between them unless a separator is given.`,
    parameters: ['any', 'text'],
    optional: 1,
    fold: (args) => join(args, separator),
  };
}

export function join([{ type }]: readonly Operand[], defaultSeparator: string): Fold {
  const step: Fold['step'] = (text, value, separator) => {
    const before = text === null ? '' : (text as string) + ((separator as string | null) ?? defaultSeparator);
    checkTextLength(before.length);
    return before + toText(value, type);
  };
  return { type: TEXT, step, finish: asIs };
}

/** Welford's method: the state is the count, the mean and the sum of squared distances from it. */
function spread(
  names: string[],
  summary: string,
  lostDegrees: 0 | 1,
  shape: (variance: number) => number,
): AggregateFunction {
  const step: Fold['step'] = (state, value) => {
    const [count, mean, squares] = (state as number[] | null) ?? [0, 0, 0];
    const nextMean = mean + ((value as number) - mean) / (count + 1);
    return [count + 1, nextMean, squares + ((value as number) - mean) * ((value as number) - nextMean)];
  };
  const finish: Fold['finish'] = (state, count) =>
    count > lostDegrees ? shape((state as number[])[2] / (count - lostDegrees)) : null;
  return {
    names,
    usage: 'number',
    summary,
    parameters: ['double'],
    fold: () => ({ type: DOUBLE, step, finish }),
  };
}

export const AGGREGATE_FUNCTIONS: readonly AggregateFunction[] = [
  {
    names: ['COUNT'],
    usage: '* | value',
    summary: 'The number of rows, or of values that are not NULL.',
    parameters: ['any'],
    fold: () => ({ type: BIGINT, step: () => null, finish: (_, count) => count }),
  },
  {
    names: ['COUNT_IF', 'COUNTIF'],
    usage: 'condition',
    summary: 'The number of rows on which the condition is true.',
    parameters: ['boolean'],
    fold: () => ({ type: BIGINT, step: (count, holds) => Number(count) + Number(holds), finish: Number }),
  },
  {
    names: ['SUM'],
    usage: 'number',
    summary: 'The total. NULL if there is no value.',
    parameters: ['any'],
    fold: sum,
  },
  {
    names: ['AVG'],
    usage: 'number',
    summary: 'The mean of the values that are not NULL.',
    parameters: ['any'],
    fold: (args) => average(args, isExact(args[0].type) ? quotientType(args[0].type) : args[0].type),
  },
  ...extreme('MIN', 'smallest', -1),
  ...extreme('MAX', 'largest', 1),
  {
    names: ['ARRAY_AGG'],
    usage: 'value',
    summary: 'The values as an array, in row order, NULLs included.',
    parameters: ['any'],
    fold: collect,
  },
  joining('LISTAGG', ''),
  joining('STRING_AGG', ','),
  {
    names: ['BOOL_AND', 'EVERY'],
    usage: 'condition',
    summary: 'Whether the condition is true on every row where it is not NULL.',
    parameters: ['boolean'],
    fold: () => ({ type: BOOLEAN, step: (all, holds) => (all ?? true) && holds, finish: asIs }),
  },
  {
    names: ['BOOL_OR'],
    usage: 'condition',
    summary: 'Whether the condition is true on any row.',
    parameters: ['boolean'],
    fold: () => ({ type: BOOLEAN, step: (any, holds) => any || holds, finish: asIs }),
  },
  {
    names: ['ANY_VALUE', 'ARBITRARY'],
    usage: 'value',
    summary: 'One of the values that are not NULL. Rowex takes the first.',
    parameters: ['any'],
    fold: ([{ type }]) => ({ type, step: (first, value) => first ?? value, finish: asIs }),
  },
  spread(['STDDEV_SAMP', 'STDDEV'], 'The standard deviation of a sample.', 1, Math.sqrt),
  spread(['STDDEV_POP'], 'The standard deviation of a whole population.', 0, Math.sqrt),
  spread(['VAR_SAMP', 'VARIANCE'], 'The variance of a sample.', 1, Number),
  spread(['VAR_POP'], 'The variance of a whole population.', 0, Number),
];
