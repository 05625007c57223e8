import fc from 'fast-check';
import { expect, test } from 'vitest';
import { drain } from '../../engine/work.ts';
import { matchQuery } from '../../testing/queries.ts';
import { CONDITIONS, randomQuery } from '../../testing/random-queries.ts';
import { randomStream, streamQuery, viewOf } from '../../testing/views.ts';
import { pairOf } from './pair.ts';
import { partingOf } from './parting.ts';

const CARD_TESTING = 'MEASURES B.v AS hit PATTERN (S T+ B) DEFINE T AS v < 20, B AS v >= 10';

function compare(sql, comparison, dialect = 'standard') {
  const pair = drain(pairOf(viewOf(sql, { dialect }), 0, comparison));
  return { pair, ...(pair.sides && drain(partingOf(pair, pair.sides, 0))) };
}

test('greedy and reluctant part at the first row that fits both', () => {
  const { pair, sentence } = compare(matchQuery([40, 5, 12, 15, 300], CARD_TESTING), { kind: 'greediness' });
  expect(sentence).toBe(
    'They part at row 3, which fits both `T` (`12 < 20`) and `B` (`12 >= 10`). The left (T+ greedy) takes it as `T` and ends at row 5 (v 300). The right (T+? reluctant) takes it as `B` and ends there.',
  );
  expect([...pair.sides.differs]).toEqual([0, 0, 1, 1, 1]);
  expect([[...pair.onlyLeft], [...pair.onlyRight]]).toEqual([[0], [0]]);
});

test.each([
  [[40, 5, 300], { kind: 'greediness' }, 'agree on every row: no row fits both `T` and `B`'],
  [[40, 12, 300], { kind: 'greediness' }, 'agree on every row'],
  [[40, 5, 12, 300], { kind: 'skip' }, 'passed over it after match 1'],
  [[40, 5, 12, 300], { kind: 'within', seconds: 2 }, 'They part at row 3'],
  [[40, 5, 5, 300], { kind: 'within', seconds: 2 }, 'WITHIN keeps row 4 from being `B`'],
])('%j compared by %j', (values, comparison, expected) => {
  expect(compare(matchQuery(values, CARD_TESTING), comparison).sentence).toContain(expected);
});

test('rows are lined up across dialects and delays, though one side drops some', () => {
  const sql = streamQuery(
    [1, 3, 2],
    'MEASURES B.v AS b AFTER MATCH SKIP PAST LAST ROW PATTERN (A B) DEFINE A AS TRUE',
    [0, 5, 3],
  );
  expect(compare(sql, { kind: 'dialect' }).sentence).toBe(
    'They part at row 2, which never reaches the matcher on the right (Flink), where it is late.',
  );
  expect(compare(sql, { kind: 'delay' }, 'flink').sentence).toContain(
    'The right also sees 1 row that the left drops as late',
  );
});

test('a side that is refused leaves the other', () => {
  const { pair } = compare(matchQuery([1], CARD_TESTING), { kind: 'query', query: 'SELEC' });
  expect(pair.run.script.error.code).toBe('SYNTAX');
  expect(pair.sides).toBeUndefined();
});

test.each([
  ['standard', randomQuery(CONDITIONS.start).map(({ sql }) => sql), ['greediness', 'skip', 'within']],
  ['flink', randomStream({ isStream: true }), ['greediness', 'skip', 'within', 'dialect', 'delay']],
])('in the %s dialect, runs with other results are said to part', (dialect, queries, kinds) => {
  const property = fc.property(queries, fc.constantFrom(...kinds), (sql, kind) => {
    fc.pre(viewOf(sql, { dialect }).script.result?.rowCount > 0);
    const { pair, sentence } = compare(sql, { kind }, dialect);
    fc.pre(sentence !== undefined);
    expect(sentence).not.toMatch(/undefined|NaN|row 0/);
    if (pair.onlyLeft.size + pair.onlyRight.size > 0) expect(sentence).toMatch(/^They part|still differ/);
  });
  fc.assert(property, { seed: 9, numRuns: 200 });
});
