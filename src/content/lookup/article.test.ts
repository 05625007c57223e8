import { expect, test } from 'vitest';
import { drain } from '../../engine/work.ts';
import { referenceEntries } from '../reference/entries.ts';
import { rowsOf, runSetup } from '../trial.ts';
import { articleOf } from './article.ts';

test.each(referenceEntries())('$id has an example that gives its rows', ({ id }) => {
  const { example, setup, columns } = articleOf(id);

  expect(rowsOf(drain(runSetup(setup)).result)).toEqual(example.rows);
  expect(columns).toHaveLength(example.rows[0]?.length ?? columns.length);
});

test('a function that a dialect has with another meaning is said to differ', () => {
  expect(articleOf('function-avg').support).toMatchObject({
    standard: { verdict: 'takes' },
    flink: { verdict: 'differs' },
  });
});

test('an unknown id has no article', () => {
  expect(articleOf('constructor')).toBeUndefined();
});
