import { arithmetic } from '../arithmetic.ts';
import { absolute, parseScaled, exactToDouble, rescale, type Exact, type Rounding } from '../exact.ts';
import { strict, type Operand, type Operation } from '../operation.ts';
import { DOUBLE, INTEGER, asDecimal, decimal, isWhole, scaleOf } from '../types.ts';
import type { ScalarFunction } from './definition.ts';

/** Further than this, rounding either changes nothing or gives 0. */
const MOST_PLACES = 400;

function roundExact(value: Exact, scale: number, places: number, mode: Rounding, resultScale: number): Exact {
  const kept = Math.max(-MOST_PLACES, Math.min(places, scale));
  return rescale(rescale(value, scale, kept, mode), kept, resultScale);
}

/** Rounds the digits that the user sees, so that 2.675e0 goes to 2.68 although its double is a hair lower. */
function roundDouble(value: number, places: number, mode: Rounding): number {
  const digits = parseScaled(String(value));
  if (!digits) return value;
  return exactToDouble(roundExact(digits.unscaled, digits.scale, places, mode, digits.scale), digits.scale);
}

export function rounding(mode: Rounding): (args: readonly Operand[]) => Operation {
  return ([{ type }, places]) => {
    if (type.kind === 'double')
      return strict(DOUBLE, (x: number, to: Exact = 0) => roundDouble(x, Number(to), mode));
    const scale = scaleOf(type);
    const fixedPlaces = places ? places.value : 0;
    const resultScale = typeof fixedPlaces === 'number' ? Math.max(0, Math.min(fixedPlaces, scale)) : scale;
    const { precision, trimmed } = asDecimal(type);
    const resultType = isWhole(type)
      ? type
      : decimal(precision - scale + resultScale + 1, resultScale, trimmed);
    return strict(resultType, (x: Exact, to: Exact = 0) =>
      roundExact(x, scale, Number(to), mode, resultScale),
    );
  };
}

function ofDouble(name: string, summary: string, compute: (x: number) => number): ScalarFunction {
  return {
    names: [name],
    usage: 'number',
    summary,
    parameters: ['double'],
    bind: () => strict(DOUBLE, compute),
  };
}

export const NUMBER_FUNCTIONS: readonly ScalarFunction[] = [
  {
    names: ['ABS'],
    usage: 'number',
    summary: 'The number without its sign.',
    parameters: ['number'],
    bind: ([{ type }]) => strict(type, absolute),
  },
  {
    names: ['SIGN'],
    usage: 'number',
    summary: '-1, 0 or 1, as the number is negative, zero or positive.',
    parameters: ['number'],
    bind: () => strict(INTEGER, (x: Exact) => Number(x > 0) - Number(x < 0)),
  },
  {
    names: ['MOD'],
    usage: 'number, divisor',
    summary: 'What is left after dividing, with the sign of the first number.',
    parameters: ['number', 'number'],
    bind: ([a, b]) => arithmetic('%', a, b),
  },
  {
    names: ['ROUND'],
    usage: 'number [, places]',
    summary: 'The nearest number with that many decimal places. Halves go away from zero.',
    parameters: ['number', 'integer'],
    optional: 1,
    bind: rounding('nearest'),
  },
  {
    names: ['TRUNCATE', 'TRUNC'],
    usage: 'number [, places]',
    summary: 'The number cut toward zero after that many decimal places.',
    parameters: ['number', 'integer'],
    optional: 1,
    bind: rounding('towardZero'),
  },
  {
    names: ['FLOOR'],
    usage: 'number',
    summary: 'The greatest whole number that is not above the number.',
    parameters: ['number'],
    bind: rounding('floor'),
  },
  {
    names: ['CEIL', 'CEILING'],
    usage: 'number',
    summary: 'The least whole number that is not below the number.',
    parameters: ['number'],
    bind: rounding('ceiling'),
  },
  {
    names: ['POWER', 'POW'],
    usage: 'base, exponent',
    summary: 'The base raised to the exponent.',
    parameters: ['double', 'double'],
    bind: () => strict(DOUBLE, Math.pow),
  },
  {
    names: ['LOG'],
    usage: '[base,] number',
    summary: 'The logarithm to that base, or to base e.',
    parameters: ['double', 'double'],
    optional: 1,
    bind: () =>
      strict(DOUBLE, (a: number, b?: number) => (b === undefined ? Math.log(a) : Math.log(b) / Math.log(a))),
  },
  {
    names: ['ATAN2'],
    usage: 'y, x',
    summary: 'The angle of the point (x, y), in radians.',
    parameters: ['double', 'double'],
    bind: () => strict(DOUBLE, Math.atan2),
  },
  {
    names: ['PI'],
    usage: '',
    summary: 'The number π.',
    parameters: [],
    bind: () => strict(DOUBLE, () => Math.PI),
  },
  ofDouble('SQRT', 'The square root.', Math.sqrt),
  ofDouble('EXP', 'The number e raised to this power.', Math.exp),
  ofDouble('LN', 'The logarithm to base e.', Math.log),
  ofDouble('LOG10', 'The logarithm to base 10.', Math.log10),
  ofDouble('LOG2', 'The logarithm to base 2.', Math.log2),
  ofDouble('SIN', 'The sine of an angle in radians.', Math.sin),
  ofDouble('COS', 'The cosine of an angle in radians.', Math.cos),
  ofDouble('TAN', 'The tangent of an angle in radians.', Math.tan),
  ofDouble('ASIN', 'The angle, in radians, that has this sine.', Math.asin),
  ofDouble('ACOS', 'The angle, in radians, that has this cosine.', Math.acos),
  ofDouble('ATAN', 'The angle, in radians, that has this tangent.', Math.atan),
  ofDouble('RADIANS', 'An angle in degrees, as radians.', (x) => (x * Math.PI) / 180),
  ofDouble('DEGREES', 'An angle in radians, as degrees.', (x) => (x * 180) / Math.PI),
];
