import fc from 'fast-check';
import { expect, test } from 'vitest';
import { drain } from '../../engine/work.ts';
import { randomStream, streamQuery, viewOf } from '../../testing/views.ts';
import { whyOf } from '../steps/why.ts';
import { latenessOf } from './lateness.ts';
import { streamFrame } from './stream-view.ts';

const flink = (sql) => viewOf(sql, { dialect: 'flink' });
const frameAt = (view, arrival) => drain(streamFrame(view, 0, 0, arrival));
const COUNT = 'MEASURES COUNT(v) AS n';

test('after each arrival, the attempts shown as emitted are the matches that are out by then', () => {
  const property = fc.property(randomStream({ isStream: true }), (sql) => {
    const view = flink(sql);
    const { stream, matches, rows } = view.clauses[0].run;
    for (let arrival = 0; arrival <= stream.arrivals.count; arrival++) {
      const starts = Array.from({ length: matches.count }, (_, match) => match)
        .filter((match) => stream.emittedAt(match) <= arrival)
        .map((match) => matches.start(match));
      expect(
        frameAt(view, arrival)
          .attempts.filter(({ fate }) => fate === 'emitted')
          .map(({ start }) => start),
      ).toEqual(starts);
    }
    const open = stream.remainders.get(0)?.open.length ?? 0;
    expect(frameAt(view, Infinity).now).toMatch(new RegExp(`^${open} open`));
    for (let row = 0; row < rows.rowCount; row++)
      expect(drain(whyOf(view.clauses[0], row)).sentences.join()).not.toMatch(/undefined|row 0/);
  });
  fc.assert(property, { seed: 5, numRuns: 150 });
});

test('a row is held, then seen; another is late', () => {
  const view = flink(streamQuery([1, 2, 3], `${COUNT} PATTERN (A B) DEFINE A AS TRUE`, [0, 5, 3], 2));
  expect(
    [0, 1, 2, 3].map((arrival) =>
      frameAt(view, arrival)
        .dots.map(({ state }) => state)
        .join(' '),
    ),
  ).toEqual(['held coming coming', 'seen held coming', 'seen held late', 'seen seen late']);
  expect(frameAt(view, 2).sentence).toContain(
    'Arrival 3 is late: its time is 00:00:03, and arrival 2 had already moved the watermark to 00:00:03',
  );
  expect(drain(latenessOf(view, 0))).toBe(
    '1 row is late, so 2 matches are lost (00:00:00 to 00:00:03; 00:00:03 to 00:00:05), and 1 match exists only because of that (00:00:00 to 00:00:05).',
  );
});

test.each([
  ['PATTERN (A B*? C) DEFINE C AS C.v = A.v', [1, 2, 2], ['open', 'waiting', 'open']],
  [
    "PATTERN (A B*? C) WITHIN INTERVAL '9' SECOND DEFINE C AS C.v = A.v",
    [1, 2, 2],
    ['expired', 'emitted', 'expired'],
  ],
  [
    'AFTER MATCH SKIP PAST LAST ROW PATTERN (A B) DEFINE B AS v = 2',
    [1, 1, 2],
    ['failed', 'emitted', 'removed'],
  ],
])('what becomes of each attempt of %s', (clause, values, fates) => {
  expect(
    frameAt(flink(streamQuery(values, `${COUNT} ${clause}`)), Infinity).attempts.map(({ fate }) => fate),
  ).toEqual(fates);
});
