import type { Column } from '../values/column.ts';
import { forEachRow, type Work } from '../work.ts';

/** Which group each row is in. Groups are numbered in the order in which they first appear. */
export interface Groups {
  readonly ids: Int32Array;
  readonly count: number;
}

/** Rows with equal keys form a group, and so do rows whose keys are NULL. With no keys there is one group. */
export function* groupRows(keys: readonly Column[], rowCount: number): Work<Groups> {
  let groups: Groups = { ids: new Int32Array(rowCount), count: Math.min(1, rowCount) };
  for (const key of keys) {
    const byKey =
      key.kind === 'coded'
        ? yield* renumberCodes(key.codes, key.dictionary.length)
        : yield* renumber(key.numbers);
    groups = groups.count <= 1 ? byKey : yield* renumber(pairUp(groups, byKey));
  }
  return groups;
}

function pairUp(first: Groups, second: Groups): Float64Array {
  const pairs = new Float64Array(first.ids.length);
  for (let row = 0; row < pairs.length; row++) pairs[row] = first.ids[row] * second.count + second.ids[row];
  return pairs;
}

function* renumberCodes(codes: Int32Array, codeCount: number): Work<Groups> {
  const idOfCode = new Int32Array(codeCount).fill(-1);
  const ids = new Int32Array(codes.length);
  let count = 0;
  const visit = (row: number): void => {
    if (idOfCode[codes[row]] < 0) idOfCode[codes[row]] = count++;
    ids[row] = idOfCode[codes[row]];
  };
  yield* forEachRow(codes.length, visit, 'sorting');
  return { ids, count };
}

function* renumber(numbers: Float64Array): Work<Groups> {
  const idOfNumber = new Map<number, number>();
  const ids = new Int32Array(numbers.length);
  const visit = (row: number): void => {
    let id = idOfNumber.get(numbers[row]);
    if (id === undefined) idOfNumber.set(numbers[row], (id = idOfNumber.size));
    ids[row] = id;
  };
  yield* forEachRow(numbers.length, visit, 'sorting');
  return { ids, count: idOfNumber.size };
}

/** Lists the rows group by group, keeping their order. Group g runs from `bounds[g]` to `bounds[g + 1]`. */
export function listByGroup({ ids, count }: Groups): { rows: Int32Array; bounds: Int32Array } {
  const bounds = new Int32Array(count + 1);
  for (let row = 0; row < ids.length; row++) bounds[ids[row] + 1]++;
  for (let group = 0; group < count; group++) bounds[group + 1] += bounds[group];
  const free = bounds.slice();
  const rows = new Int32Array(ids.length);
  for (let row = 0; row < ids.length; row++) rows[free[ids[row]]++] = row;
  return { rows, bounds };
}
