import { ValueError } from '../../errors.ts';
import { compareValues } from '../compare.ts';
import { comparison } from '../comparisons.ts';
import { choice, resultType } from '../logic.ts';
import { strict, type Evaluator, type Operand, type Operation } from '../operation.ts';
import { BIGINT, typeName, type Value } from '../types.ts';
import type { ScalarFunction } from './definition.ts';

function coalesce(operands: readonly Operand[]): Operation {
  const type = resultType(operands);
  const build = (args: readonly Evaluator[]): Evaluator => {
    return (row) => {
      let value: Value = null;
      for (let i = 0; i < args.length && value === null; i++) value = args[i](row);
      return value;
    };
  };
  return { type, takes: operands.map(() => type), build };
}

function nullIf([left, right]: readonly Operand[]): Operation {
  const { takes } = comparison('=', left, right);
  const build = ([a, b]: readonly Evaluator[]): Evaluator => {
    return (row) => {
      const value = a(row);
      return compareValues(value, b(row)) === 0 ? null : value;
    };
  };
  return { type: takes![0]!, takes, build };
}

function extreme(name: string, word: string, sign: 1 | -1): ScalarFunction {
  const pick = (...values: Value[]): Value =>
    values.reduce((a, b) => (sign * compareValues(b, a) > 0 ? b : a));
  return {
    names: [name],
    usage: 'value, …',
    summary: `The ${word} of the values. NULL if any of them is NULL.`,
    parameters: ['any'],
    repeats: true,
    bind: (operands) => {
      const type = resultType(operands);
      return strict(
        type,
        pick,
        operands.map(() => type),
      );
    },
  };
}

export const CONDITIONAL_FUNCTIONS: readonly ScalarFunction[] = [
  {
    names: ['COALESCE', 'NVL', 'IFNULL'],
    usage: 'value, …',
    summary: 'The first of the values that is not NULL.',
    parameters: ['any'],
    repeats: true,
    bind: coalesce,
  },
  {
    names: ['NULLIF'],
    usage: 'value, other',
    summary: 'NULL if the two are equal, otherwise the first.',
    parameters: ['any', 'any'],
    bind: nullIf,
  },
  {
    names: ['IF', 'IFF'],
    usage: 'condition, then, otherwise',
    summary: 'One value if the condition is true, the other if it is false or NULL.',
    parameters: ['boolean', 'any', 'any'],
    bind: choice,
  },
  extreme('GREATEST', 'largest', 1),
  extreme('LEAST', 'smallest', -1),
  {
    names: ['CARDINALITY', 'ARRAY_LENGTH', 'ARRAY_SIZE'],
    usage: 'array',
    summary: 'The number of items in an array.',
    parameters: ['any'],
    bind: ([{ type }]) => {
      if (type.kind === 'array') return strict(BIGINT, (items: Value[]) => items.length);
      throw new ValueError('TYPE_MISMATCH', `This function takes an array, but was given ${typeName(type)}.`);
    },
  },
];
