import fc from 'fast-check';
import { ColumnBuilder, valueAt } from '../engine/values/column.ts';
import { narrow } from '../engine/values/exact.ts';
import * as types from '../engine/values/types.ts';
import { nameColumns } from '../formats/names.ts';

const AWKWARD = [
  ...[
    '',
    ' ',
    ' a',
    'NULL',
    'null',
    '\\N',
    '007',
    '=1+1',
    "'=1",
    '$5',
    '1,250',
    '1.250',
    'n/a',
    'NaN',
    'TRUE',
  ],
  ...[
    'a',
    'A',
    'a_2',
    'Total',
    '03/04/2024',
    '"',
    '\\',
    ',\\',
    '\\"',
    ',',
    '\r\n',
    '\r',
    '\n',
    '\0\0\0\0\0\0',
  ],
  ...['\ufeff', '\ud800', '```', 'sep=;', '[1]', '---', '__proto__', 'select 1 as a', '<b>', '|'],
];

export const anyText = fc.oneof(
  fc.constantFrom(...AWKWARD),
  fc.string({ unit: fc.constantFrom(...AWKWARD), maxLength: 3 }),
  fc.string({ unit: 'binary', maxLength: 6 }),
);

const DAY = 86_400_000_000n;
const exact = (min, max, unit = 1n) => fc.bigInt({ min, max }).map((count) => narrow(count * unit));
const KINDS = [
  [types.TEXT, anyText],
  [types.TEXT, anyText],
  [types.NULL_TYPE, fc.constant(null)],
  [types.BOOLEAN, fc.boolean()],
  [types.INTEGER, fc.integer()],
  [types.BIGINT, exact(-(2n ** 63n), 2n ** 63n - 1n)],
  [types.decimal(6, 3), exact(-999_999n, 999_999n)],
  [types.decimal(38, 12), exact(1n - 10n ** 38n, 10n ** 38n - 1n)],
  [types.DOUBLE, fc.double()],
  [types.DATE, exact(-719_162n, 2_932_896n, DAY)],
  [types.TIME, exact(0n, DAY - 1n)],
  [types.TIMESTAMP, exact(-719_162n * DAY, 2_932_897n * DAY - 1n)],
];

/** Tables of every type that a reader gives, full of what trips one up. */
export const anyTable = fc
  .tuple(fc.array(fc.tuple(anyText, fc.constantFrom(...KINDS)), { minLength: 1, maxLength: 4 }), fc.nat(5))
  .chain(([columns, rowCount]) => {
    const names = nameColumns(columns.map(([name]) => name));
    const lists = columns.map(([, [, values]]) =>
      fc.array(fc.option(values, { freq: 3 }), { minLength: rowCount, maxLength: rowCount }),
    );
    return fc.tuple(...lists).map((values) => ({
      fields: columns.map(([, [type]], index) => ({ name: names[index], type })),
      columns: values.map((list) => {
        const builder = new ColumnBuilder(rowCount);
        for (const value of list) builder.push(value);
        return builder.finish();
      }),
      rowCount,
    }));
  });

/** A table in a form that `toEqual` can compare. */
export function contentsOf({ fields, columns, rowCount }) {
  return {
    fields: fields.map(({ name, type }) => [name, types.typeName(type)]),
    rows: Array.from({ length: rowCount }, (_, row) => columns.map((column) => valueAt(column, row))),
  };
}
