export { QueryError } from './engine/errors.ts';
export { TableError, readTable, type ReadOptions } from './formats/read.ts';
export { run, type Result, type RunOptions } from './run.ts';
export type { JsonValue } from './engine/values/render.ts';
export type { Table } from './engine/values/table.ts';
