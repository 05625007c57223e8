import { arithmetic } from '../values/arithmetic.ts';
import { castFrom } from '../values/casts.ts';
import { comparison } from '../values/comparisons.ts';
import { FUNCTIONS } from '../values/functions/registry.ts';
import { concatenation } from '../values/functions/text.ts';
import { typeFromName } from '../values/type-names.ts';
import type { Dialect } from './dialect.ts';
import { DIALECT_NAMINGS } from './names.ts';

/** SQL:2016, with WITHIN and the vendors' spellings that do not conflict with it. */
export const STANDARD: Dialect = {
  ...DIALECT_NAMINGS.standard,
  objections: () => [],
  cautions: () => [],
  interpret: (clause) => clause,
  isStreaming: false,
  skips: ['pastLastRow', 'nextRow', 'first', 'last'],
  defaultSkip: 'pastLastRow',
  hasEmptyMatches: true,
  checksOffsetsLate: false,
  isCaseSensitive: false,
  takesVendorHabits: true,
  isNullLowest: false,
  functions: FUNCTIONS,
  substitutes: {},
  typeNamed: typeFromName,
  cast: castFrom,
  arithmetic,
  comparison,
  concatenation,
};
