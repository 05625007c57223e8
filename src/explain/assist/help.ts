// One module, so that the worker fetches all of the editor's help at once.
export { dialectNamed } from '../../engine/dialects/registry.ts';
export { format } from '../../engine/syntax/assist/format.ts';
export { complete } from './complete.ts';
export { explainAt } from './hover.ts';
export { helpWith } from './problem-help.ts';
export { describeColumns, starterQuery } from './starter-query.ts';
