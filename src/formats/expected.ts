import { valueAt } from '../engine/values/column.ts';
import { exactToText, parseScaled } from '../engine/values/exact.ts';
import { toJson, toText } from '../engine/values/render.ts';
import type { Table } from '../engine/values/table.ts';
import { formatTime, formatTimestamp, parseMoment, parseTime } from '../engine/values/time-text.ts';
import { isMoment, isNumeric, type SqlType, type Value } from '../engine/values/types.ts';
import { quoteAll } from '../engine/wording.ts';
import { forEachRow, type Work } from '../engine/work.ts';
import { splitDelimited } from './forms/delimited.ts';
import { findGrid, literalGrid, type Grid } from './grid.ts';
import { splitText } from './layout.ts';
import { nameColumns } from './names.ts';
import { readText, type ReadOptions, type Reading } from './read.ts';
import { isKeptAsText } from './stored.ts';
import { checkLength } from './table-error.ts';
import { inferTypes } from './typing/infer.ts';
import { csvHeader, defuse } from './write.ts';

export interface RowDifferences {
  /** Rows of the expected table that the result lacks. */
  missing: number[];
  /** Rows of the result that were not expected. */
  extra: number[];
  /** Why the rows cannot be compared. Both lists are then empty. */
  columnProblem?: string;
}

/**
 * Reads the rows that `result` should have. Inference alone would lose what the comparison needs, such as
 * that `$5` is text or that `NaN` is a value, so the result's columns guide it. Throws `TableError`.
 */
export function* readExpected(text: string, result: Table, options: ReadOptions = {}): Work<Reading> {
  if (options.storedTypes) return yield* readText(text, options);
  if (/^\s*\[\s*\]\s*$/.test(text)) {
    const columns = result.fields.map(() => ({ kind: 'numbers' as const, numbers: new Float64Array() }));
    return { table: { fields: result.fields, columns, rowCount: 0 }, form: 'JSON', settled: {}, notices: [] };
  }
  const grid = yield* expectedGrid(text, result, options);
  const resultKeys = columnKeys(result);
  const guides = grid.names.flatMap((name): [string, string][] => {
    const type = result.fields[resultKeys.indexOf(nameKey(name))]?.type as SqlType | undefined;
    if (type?.kind === 'double') return [[name, 'DOUBLE']];
    return type && isKeptAsText(type) ? [[name, 'VARCHAR']] : [];
  });
  const typed = yield* inferTypes(grid, { ...options, storedTypes: Object.fromEntries(guides) });
  const notices = [...grid.notices, ...typed.notices];
  return { table: typed.table, form: grid.sheet.form, settled: typed.conventions, notices };
}

/** Under the header that Rowex writes for this result, every line is a row. */
function* expectedGrid(text: string, result: Table, options: ReadOptions): Work<Grid> {
  checkLength(text.length);
  if (text.startsWith(csvHeader(result)))
    return yield* literalGrid(yield* splitDelimited(text, ',', 0, true), result.fields.length === 1);
  const grid = yield* findGrid(yield* splitText(text, options.separator), { keepRemarks: true, ...options });
  // With no header, the columns can only be meant in the result's order.
  const isByPlace = grid.header === false && grid.names.length === result.fields.length;
  return isByPlace
    ? { ...grid, names: nameColumns(result.fields.map(({ name }) => name)), notices: [] }
    : grid;
}

/** Compares rows in any order, counting repeats. Columns are matched by name and values by meaning. */
export function* compareRows(actual: Table, expected: Table): Work<RowDifferences> {
  const [actualKeys, expectedKeys] = [columnKeys(actual), columnKeys(expected)];
  const onlyIn = ({ fields }: Table, own: string[], other: string[]): string[] =>
    fields.filter((_, index) => !other.includes(own[index])).map(({ name }) => name);
  const [lacking, surplus] = [
    onlyIn(expected, expectedKeys, actualKeys),
    onlyIn(actual, actualKeys, expectedKeys),
  ];
  const problems = [
    lacking.length > 0 && `The result has no column ${quoteAll(lacking)}.`,
    surplus.length > 0 && `The expected rows have no column ${quoteAll(surplus)}.`,
  ].filter(Boolean);
  if (problems.length > 0) return { missing: [], extra: [], columnProblem: problems.join(' ') };

  const actualCells: CellKey[] = [];
  const expectedCells: CellKey[] = [];
  for (const [index, key] of actualKeys.entries()) {
    const other = expectedKeys.indexOf(key);
    const meaning = yield* meaningFor(actual, index, expected.fields[other].type);
    actualCells.push(cellKeys(actual, index, meaning));
    expectedCells.push(cellKeys(expected, other, meaning));
  }
  const rowKey = (cells: CellKey[], row: number): string => JSON.stringify(cells.map((cell) => cell(row)));

  const unmet = new Map<string, number[]>();
  yield* forEachRow(expected.rowCount, (count) => {
    // Backwards, so that `pop` gives the first of several equal rows.
    const row = expected.rowCount - 1 - count;
    const key = rowKey(expectedCells, row);
    const rows = unmet.get(key);
    if (rows) rows.push(row);
    else unmet.set(key, [row]);
  });
  const isMet = new Uint8Array(expected.rowCount);
  const [missing, extra]: number[][] = [[], []];
  yield* forEachRow(actual.rowCount, (row) => {
    const partner = unmet.get(rowKey(actualCells, row))?.pop();
    if (partner === undefined) extra.push(row);
    else isMet[partner] = 1;
  });
  yield* forEachRow(expected.rowCount, (row) => isMet[row] || missing.push(row));
  return { missing, extra };
}

function nameKey(name: string): string {
  return defuse(name).toUpperCase();
}

function columnKeys({ fields }: Table): string[] {
  return nameColumns(fields.map(({ name }) => name)).map(nameKey);
}

/** Gives one spelling to all the texts that mean one value. */
type Meaning = (text: string) => string;
type CellKey = (row: number) => string | null;

function cellKeys({ fields, columns }: Table, index: number, meaning: Meaning): CellKey {
  return (row) => {
    const value = valueAt(columns[index], row);
    return value === null ? null : meaning(toText(value, fields[index].type));
  };
}

/** Text is taken for a number or a time only where the other side is one. */
function* meaningFor(actual: Table, index: number, expected: SqlType): Work<Meaning> {
  const types = [actual.fields[index].type, expected];
  const has = (kind: SqlType['kind']): boolean => types.some((type) => type.kind === kind);
  if (types[0].kind === 'array') return yield* arrayMeaning(actual, index);
  if (types.some(isNumeric)) return has('double') ? asDouble : asExact;
  if (types.some(isMoment)) return respelled(parseMoment, formatTimestamp);
  if (has('time')) return respelled(parseTime, formatTime);
  return has('boolean') ? (text) => text.toLowerCase() : defuse;
}

function respelled<T>(parse: (text: string) => T | null, spell: (value: T) => string): Meaning {
  return (text) => {
    const value = parse(text);
    return value === null ? text : spell(value);
  };
}

/** `007` is a code, and not seven. */
const parseNumber: typeof parseScaled = (text) => (/^0\d/.test(text) ? null : parseScaled(text));
const asExact = respelled(parseNumber, ({ unscaled, scale }) => exactToText(unscaled, scale, true));
const asDouble: Meaning = (text) => (parseNumber(text) ? String(Number(text)) : text);

/** JSON spells an array in another way than the other formats do. */
function* arrayMeaning({ fields, columns, rowCount }: Table, index: number): Work<Meaning> {
  const { type } = fields[index];
  const textByJson = new Map<string, string>();
  yield* forEachRow(rowCount, (row) => {
    const value: Value = valueAt(columns[index], row);
    textByJson.set(JSON.stringify(toJson(value, type)), toText(value, type));
  });
  return (text) => {
    const compact = text.replace(/("(?:[^"\\]|\\.)*")|\s+/g, '$1');
    return textByJson.get(compact) ?? text;
  };
}
