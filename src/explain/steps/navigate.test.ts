import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { drain } from '../../engine/work.ts';
import { run } from '../../index.ts';
import { matchQuery } from '../../testing/queries.ts';
import { CONDITIONS, randomQuery } from '../../testing/random-queries.ts';
import { randomStream, stepsOf, streamQuery, viewOf } from '../../testing/views.ts';
import { firstStepOn, moved, replayOf, settle, stepCountOf } from './navigate.ts';

const MOST_STEPS = 150;

describe.each([
  ['standard', randomQuery(CONDITIONS.labels).map(({ sql }) => sql)],
  ['databricks', randomStream({ isStream: false })],
  ['flink', randomStream({ isStream: true })],
])('in the %s dialect', (dialect, queries) => {
  const forRuns = (check) =>
    fc.assert(
      fc.property(queries, (sql) => {
        const view = viewOf(sql, { dialect });
        fc.pre(view.script.result !== undefined && view.clauses[0].run.partitionCount === 1);
        fc.pre(drain(stepCountOf(view.clauses[0], 0)).total <= MOST_STEPS);
        check(sql, view.clauses[0]);
      }),
      { seed: 11, numRuns: 60 },
    );

  test('the steps end in exactly the matches that run gives', () => {
    forRuns((sql, view) => {
      const measured = stepsOf(view)
        .filter(({ kind }) => kind === 'match')
        .map(({ measures }) => measures.map(({ check }) => check.value?.replaceAll("'", '') ?? null));
      expect(measured).toEqual(
        run(sql, { dialect }).rows.map((row) => row.map((value) => value?.toString() ?? null)),
      );
    });
  });

  test('seeking to a step equals stepping to it, forwards and back', () => {
    forRuns((_, view) => {
      const steps = stepsOf(view);
      const count = drain(stepCountOf(view, 0));
      expect(count.total).toBe(steps.length);
      steps.forEach((step, index) => {
        const replay = replayOf(view, 0);
        expect(drain(replay.describe(count.positionOf(index + 1)))).toEqual(step);
        expect(drain(moved(replay, step.position, 'back'))).toEqual(steps[index - 1]?.position);
        expect(step.sentence).not.toMatch(/undefined|NaN|row 0|row -/);
      });
    });
  });
});

const CARD_TESTING = 'MEASURES B.v AS hit PATTERN (S T+ B) DEFINE T AS v < 20, B AS v >= 10';

test('each step of a match that backtracks has its sentence', () => {
  const view = viewOf(matchQuery([40, 5, 12, null], CARD_TESTING)).clauses[0];
  expect(
    stepsOf(view)
      .map(({ sentence }) => sentence)
      .slice(0, 11),
  ).toEqual([
    'An attempt starts at row 1.',
    'Row 1 is `S`, which has no condition and fits any row.',
    'Row 2 is `T`: `5 < 20` is true.',
    'Row 3 is `T`: `12 < 20` is true.',
    'Row 4 is not `T`: `v` is NULL, so the condition is NULL, which counts as no.',
    'The greedy loop `T+` stops after row 3, and row 4 is tried as `B` next.',
    'Row 4 is not `B`: `v` is NULL, so the condition is NULL, which counts as no.',
    'The matcher backtracks and gives back row 3: the greedy loop `T+` stops after row 2, and row 3 is tried as `B` next.',
    'Row 3 is `B`: `12 >= 10` is true.',
    'The pattern is complete: match 1 is rows 1–3, and other ways are not tried.',
    'AFTER MATCH SKIP PAST LAST ROW resumes at row 4, and no attempt starts at rows 2–3.',
  ]);
});

test('what is still to try is listed in order', () => {
  const step = stepsOf(viewOf(matchQuery([40, 5, 12, 15, 300], CARD_TESTING)).clauses[0])[5];
  const spelled = ({ pieces }) => pieces.map(({ from, to, badge }) => badge.name.repeat(to - from)).join('');
  expect([step.attempt, ...step.others].map(spelled)).toEqual(['STTT', 'STTTB', 'STTB', 'STB']);
});

test('every value names the rows that it came from', () => {
  const clause =
    'MEASURES 1 AS n PATTERN (B{3} C) DEFINE C AS LAST(B.v, 1) + PREV(v) < SUM(B.v) AND NEXT(v) > 0';
  const { check } = stepsOf(viewOf(matchQuery([1, 2, 3, 4], clause)).clauses[0])[4];
  const readings = check.pieces.filter((piece) => typeof piece !== 'string');
  expect(readings.map(({ text, value, source }) => [text, value, source])).toEqual([
    ['LAST(B.v, 1)', '2', 'row 2'],
    ['PREV(v)', '3', 'row 3'],
    ['SUM(B.v)', '6', 'rows 1–3'],
    ['NEXT(v)', null, 'after the last row'],
  ]);
  expect([check.value, ...check.parts.map(({ value }) => value)]).toEqual([null, 'true', null]);
});

test('a position from before an edit lands on the nearest step', () => {
  const replay = replayOf(viewOf(matchQuery([40, 5, 12, 300, 7], CARD_TESTING)).clauses[0], 0);
  expect(drain(settle(replay, { start: 2, offset: 1 }))).toEqual({ start: 0, offset: 1 });
  expect(drain(settle(replay, { start: 99, offset: 99 }))).toEqual({ start: 4, offset: 3 });
  expect(drain(replay.describe(drain(firstStepOn(replay, 2)))).sentence).toContain('Row 3 is `T`');
});

test.each([
  [
    'flink',
    'AFTER MATCH SKIP TO FIRST A PATTERN (A B) DEFINE B AS v > 1',
    'The job fails here. AFTER MATCH SKIP TO FIRST A fails',
  ],
  ['standard', 'PATTERN (A B) DEFINE B AS 4 / (v - 2) > 1', 'The query fails here.'],
])('in the %s dialect, the last step of a failing query is its failure', (dialect, clause, sentence) => {
  const view = viewOf(streamQuery([1, 2, 3, 4], `MEASURES COUNT(v) AS n ${clause}`), { dialect }).clauses[0];
  expect(stepsOf(view).at(-1).sentence).toContain(sentence);
});

test('on Flink, the branches of one attempt are told apart', () => {
  const sql = streamQuery(
    [1, 2, 2, 3],
    'MEASURES COUNT(v) AS n PATTERN (A B? C D) DEFINE A AS v = 1, B AS v = 2, C AS v = 2, D AS v = 3',
  );
  const story = stepsOf(viewOf(sql, { dialect: 'flink' }).clauses[0])
    .map(({ sentence }) => sentence)
    .join('\n');
  expect(story).toContain('It fitted `B` as well, and Flink follows both ways at once.');
  expect(story).toContain('The branch `A C` from row 1 fails');
});
