import { arithmetic } from '../values/arithmetic.ts';
import { FUNCTIONS } from '../values/functions/registry.ts';
import type { Dialect } from './dialect.ts';

/** SQL:2016, with WITHIN and the vendors' spellings that do not conflict with it. */
export const STANDARD: Dialect = {
  name: 'standard',
  defaultSkip: 'pastLastRow',
  variableName: ({ text, isQuoted }) => (isQuoted ? text : text.toUpperCase()),
  functions: FUNCTIONS,
  arithmetic,
};
