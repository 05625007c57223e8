import { expect, test } from 'vitest';
import { runOnFlink, spans } from '../../testing/streams.ts';
import { Budget } from '../match/budget.ts';
import { Matches } from '../match/matches.ts';
import { countsOf } from '../match/stream/attempt.ts';
import { drain } from '../work.ts';

const inOrder = (values) => values.map((v, second) => [second, v]);
const clauseRun = (...args) => runOnFlink(...args).clauseRuns[0];

test('arrivals say what became of each row, also in a partition that was all late', () => {
  const sql = spans(
    'PATTERN (A) DEFINE A AS TRUE',
    'PARTITION BY k ORDER BY ts',
    '(SELECT * FROM t WHERE v > 0)',
  );
  const run = clauseRun(
    sql,
    [
      [5, 1],
      [9, 0],
      [2, 1, 'b'],
      [8, 1],
    ],
    { delay: 2 },
  );
  const { arrivals } = run.stream;
  const second = (time) => (time / 1e6) % 60;
  const seen = [0, 1, 2, 3].map((index) => arrivals.at(index));
  expect(
    seen.map(({ watermark, inputRow, partition, isLate, row }) => [
      second(watermark),
      inputRow,
      partition,
      isLate,
      row,
    ]),
  ).toEqual([
    [3, 0, 0, false, 0],
    [7, null, null, false, null],
    [7, 1, 1, true, null],
    [7, 2, 0, false, 1],
  ]);
  expect(seen.map(({ origin }) => origin.table.row)).toEqual([0, 1, 2, 3]);
  expect(arrivals).toMatchObject({
    delay: { seconds: 2, from: 'option' },
    smallestDelay: 8,
    partitionCount: 2,
  });
  expect([run.partitionCount, arrivals.partitionLabel(1)]).toEqual([1, 'k = b']);
  expect([run.stream.emittedAt(0), run.stream.emittedAt(1)]).toEqual([1, arrivals.count]);
});

test('the observer hears an attempt expire on the watermark of another partition, and the waiting match come out', () => {
  const sql = spans(
    "PATTERN (A B*? C) WITHIN INTERVAL '5' SECOND DEFINE A AS id < 3, C AS C.v = A.v",
    'PARTITION BY k ORDER BY ts',
  );
  const { stream } = clauseRun(sql, [...inOrder([1, 2, 2]), [4, 0, 'b'], [5, 0, 'b']]);
  const log = [];
  const note = (what) => (arrival, attempt) =>
    log.push(`${arrival} ${what} ${attempt.start}:${countsOf(attempt, 3).join('')}`);
  const events = ['finished', 'waiting', 'failed', 'expired', 'skipped', 'emitted'];
  drain(stream.observe(0, Object.fromEntries(events.map((what) => [what, note(what)])), new Budget(1e6)));
  expect(log).toEqual([
    '2 finished 1:101',
    '2 waiting 1:101',
    '4 expired 0:120',
    '4 emitted 1:101',
    '4 skipped 1:110',
  ]);
});

test('the observer can read the match so far at each test', () => {
  const run = clauseRun(spans('PATTERN (A{2} B) DEFINE B AS FALSE'), inOrder([1, 2, 3]));
  const seen = [];
  const test = (_arrival, _attempt, row, variable, outcome, match) => {
    if (variable === 1)
      seen.push([outcome, match.finder(run.clause.sets[0], 'last', 0)(row), match.variableAt(row)]);
  };
  drain(run.stream.observe(0, { test }, new Budget(1e6)));
  expect(seen).toEqual([[false, 1, 1]]);
});

test('without WITHIN, what is open or waiting at the end stays so', () => {
  const { stream } = clauseRun(spans('PATTERN (A B*? C) DEFINE C AS C.v = A.v'), inOrder([1, 2, 2]));
  const { open, waiting } = stream.remainders.get(0);
  expect([open.map(({ start }) => start).sort(), waiting.map(({ start }) => start)]).toEqual([
    [0, 1, 2],
    [1],
  ]);
});

test('a lane gives the attempts that its own skip removed, for any view', () => {
  const run = clauseRun(spans('PATTERN (A B C) DEFINE A AS TRUE'), inOrder([1, 2, 3, 4, 5, 6]));
  const [search, emitted] = [run.search(new Budget(1e6)), new Matches()];
  drain(search.findAll(run.partition(0), { to: 'pastLastRow' }, emitted));
  const skippedIn = (from, to) => {
    const skipped = { candidates: new Matches(), by: [] };
    drain(search.findSkipped(run.partition(0), emitted, { from, to }, skipped));
    return skipped.by.map((by, i) => [skipped.candidates.start(i), skipped.candidates.end(i), by]);
  };
  expect([run.matches.count, emitted.count]).toEqual([4, 2]);
  expect(skippedIn(2, 5)).toEqual([
    [2, 3, 0],
    [4, 6, 1],
  ]);
  expect(skippedIn(0, 2)).toEqual([[1, 3, 0]]);
});

test('attempts that never end use up the budget, and WITHIN keeps the work in step with the rows', () => {
  const rows = inOrder(Array.from({ length: 3_000 }, () => 1));
  const query = (within) => spans(`PATTERN (A+? B) ${within} DEFINE B AS SUM(v) < 0`);
  expect(runOnFlink(query(''), rows, { budget: 0.001 }).error.code).toBe('WORK_BUDGET');
  expect(runOnFlink(query("WITHIN INTERVAL '5' SECOND"), rows, { budget: 0.001 }).error).toBeUndefined();
});
