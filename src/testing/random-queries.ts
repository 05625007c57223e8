import fc from 'fast-check';
import { matchQuery } from './queries.ts';

const NAMES = ['A', 'B', 'C'];

const BOUNDS = [
  [0, Infinity],
  [1, Infinity],
  [0, 1],
  [0, 2],
  [1, 2],
  [2, 2],
  [2, 3],
  [2, Infinity],
];

const { pattern: anyPattern } = fc.letrec((self) => {
  const items = fc.array(self('pattern'), { minLength: 2, maxLength: 3 });
  const repeat = fc.tuple(self('pattern'), fc.constantFrom(...BOUNDS), fc.boolean());
  return {
    pattern: fc.oneof(
      { maxDepth: 3 },
      { weight: 5, arbitrary: fc.constantFrom(...NAMES).map((name) => ({ kind: 'variable', name })) },
      { weight: 1, arbitrary: fc.constantFrom('()', '^', '$').map((kind) => ({ kind })) },
      {
        weight: 7,
        arbitrary: repeat.map(([body, [min, max], isReluctant]) => ({
          kind: 'repeat',
          body,
          min,
          max,
          isReluctant,
        })),
      },
      { weight: 4, arbitrary: items.map((list) => ({ kind: 'sequence', items: list })) },
      { weight: 4, arbitrary: items.map((list) => ({ kind: 'alternation', items: list })) },
      { weight: 1, arbitrary: items.map((list) => ({ kind: 'permute', items: list })) },
    ),
  };
});

function patternText(pattern) {
  const items = pattern.items?.map(patternText);
  if (pattern.kind === 'sequence') return `(${items.join(' ')})`;
  if (pattern.kind === 'alternation') return `(${items.join(' | ')})`;
  if (pattern.kind === 'permute') return `PERMUTE(${items.join(', ')})`;
  if (pattern.kind !== 'repeat') return pattern.name ?? pattern.kind;
  const { body, min, max, isReluctant } = pattern;
  return `(${patternText(body)}){${min},${max === Infinity ? '' : max}}${isReluctant ? '?' : ''}`;
}

// Each condition is written twice, as SQL and as plain code. NULL becomes NaN, which fails every comparison.
const valueAt = ({ rows }, row) => rows[row]?.v ?? NaN;
const here = ({ start, labels }) => start + labels.length - 1;
const v = (state) => valueAt(state, here(state));
const rowsOf = ({ start, labels }, names) =>
  labels.flatMap((label, i) => (names.includes(label) ? [start + i] : []));
const valuesOf = (state, names) => rowsOf(state, names).map((row) => valueAt(state, row));
const known = (state, names) => valuesOf(state, names).filter((value) => !Number.isNaN(value));
const total = (values) => (values.length > 0 ? values.reduce((a, b) => a + b) : NaN);

const ROW_CONDITIONS = [
  ['TRUE', () => true],
  ['v > 1', (s) => v(s) > 1],
  ['v < 4', (s) => v(s) < 4],
  ['v = 4', (s) => v(s) === 4],
  ['MOD(v, 2) = 1', (s) => v(s) % 2 === 1],
  ['v >= PREV(v)', (s) => v(s) >= valueAt(s, here(s) - 1)],
  ['v > NEXT(v)', (s) => v(s) > valueAt(s, here(s) + 1)],
];

const START_CONDITIONS = [
  ['v > FIRST(v)', (s) => v(s) > valueAt(s, s.start)],
  ['COUNT(*) = 4', (s) => s.labels.length === 4],
  ['SUM(v) <= 9', (s) => total(known(s, 'ABC')) <= 9],
  ['v = LAST(v, 2)', (s) => v(s) === valuesOf(s, 'ABC').at(-3)],
  ['v > MATCH_NUMBER()', (s) => v(s) > s.number],
];

const LABEL_CONDITIONS = [
  ['v > A.v', (s) => v(s) > valuesOf(s, 'A').at(-1)],
  ['v = LAST(B.v, 1)', (s) => v(s) === valuesOf(s, 'B').at(-2)],
  ['v < FIRST(B.v, 1)', (s) => v(s) < valuesOf(s, 'B')[1]],
  ['v = PREV(FIRST(U.v))', (s) => v(s) === valueAt(s, rowsOf(s, 'BC')[0] - 1)],
  ['COUNT(B.*) = 3', (s) => rowsOf(s, 'B').length === 3],
  ['SUM(B.v) = 7', (s) => total(known(s, 'B')) === 7],
  ['MAX(U.v) = 3', (s) => Math.max(...known(s, 'BC')) === 3],
  ['COUNT(DISTINCT B.v) = 3', (s) => new Set(known(s, 'B')).size === 3],
  ["PREV(CLASSIFIER(), 2) = 'B'", (s) => s.labels.at(-3) === 'B'],
  ["LAST(CLASSIFIER(), 3) = 'B'", (s) => s.labels.at(-4) === 'B'],
  ["NEXT(FIRST(CLASSIFIER())) = 'B'", (s) => s.labels[1] === 'B'],
  ["COUNT_IF(CLASSIFIER() = 'A') = 2", (s) => rowsOf(s, 'A').length === 2],
];

export const CONDITIONS = {
  row: ROW_CONDITIONS,
  start: [...ROW_CONDITIONS, ...START_CONDITIONS],
  labels: [...ROW_CONDITIONS, ...START_CONDITIONS, ...LABEL_CONDITIONS],
};

const variable = (name) => ({ kind: 'variable', name });

/** Names all three variables and never matches, so that any condition and any skip may use them. */
const NEVER = { kind: 'sequence', items: [{ kind: '$' }, ...NAMES.map(variable)] };

/** A loop that can label its rows in many ways before C decides, which is where failures get remembered. */
const ambiguousPattern = anyPattern.map((middle) => {
  const either = { kind: 'alternation', items: [variable('A'), variable('B')] };
  return {
    kind: 'sequence',
    items: [{ kind: 'repeat', body: either, min: 1, max: Infinity }, middle, variable('C')],
  };
});

/** Gives `{ sql, ...what naiveMatches takes }`. The query lists each match as its number, first row and labels. */
export function randomQuery(conditionList, { isAmbiguous = false } = {}) {
  const condition = fc.constantFrom(...conditionList);
  const loose = isAmbiguous ? fc.constantFrom(...ROW_CONDITIONS.slice(0, 3)) : condition;
  const cell = fc.record({
    v: fc.constantFrom(1, 2, 3, 4, 1, 2, 3, 4, null),
    gap: fc.integer({ min: 1, max: 3 }),
  });
  return fc
    .record({
      cells: fc.array(cell, { minLength: isAmbiguous ? 6 : 0, maxLength: 10, size: 'max' }),
      body: isAmbiguous ? ambiguousPattern : anyPattern,
      chosen: fc.tuple(loose, loose, condition),
      skip: fc.constantFrom(
        'PAST LAST ROW',
        'PAST LAST ROW',
        'TO NEXT ROW',
        'TO NEXT ROW',
        'TO LAST C',
        'TO FIRST B',
      ),
      within: fc.option(fc.integer({ min: 0, max: 12 }), { freq: 2 }),
    })
    .map(({ cells, body, chosen, skip, within }) => {
      let second = 0;
      const rows = cells.map((row) => ({ v: row.v, second: (second += row.gap) }));
      const pattern = { kind: 'alternation', items: [body, NEVER] };
      const clause = `MEASURES MATCH_NUMBER() AS n, FIRST(id) AS first_id, LISTAGG(CLASSIFIER()) AS labels
        AFTER MATCH SKIP ${skip} PATTERN (${patternText(pattern)})
        ${within === null ? '' : `WITHIN INTERVAL '${within}' SECOND`} SUBSET U = (B, C)
        DEFINE ${NAMES.map((name, i) => `${name} AS ${chosen[i][0]}`).join(', ')}`;
      const sql = matchQuery(
        rows.map((row) => row.v),
        clause,
        rows.map((row) => row.second),
      );
      const conditions = Object.fromEntries(NAMES.map((name, i) => [name, chosen[i][1]]));
      return { sql, rows, pattern, conditions, skip, within };
    });
}
