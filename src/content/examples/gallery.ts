import { BEHAVIOUR } from './behaviour.ts';
import type { Example } from './example.ts';
import { GROUPING } from './grouping.ts';
import { MONITORING } from './monitoring.ts';
import { TRENDS } from './trends.ts';

export const EXAMPLES: readonly Example[] = [...TRENDS, ...BEHAVIOUR, ...GROUPING, ...MONITORING];

export function exampleNamed(name: string): Example | undefined {
  return EXAMPLES.find((example) => example.name === name);
}
