import type { ClauseRun } from '../engine/execute/clause-run.ts';
import type { Table } from '../engine/values/table.ts';
import type { Work } from '../engine/work.ts';
import { readExpected } from '../formats/expected.ts';
import { TableError, readText, type ReadOptions } from '../formats/read.ts';
import { WorkspaceError } from './checks.ts';
import { onePartition, queryAlone } from './excerpts.ts';
import { MOST_LINK_BYTES, linkTo } from './link.ts';
import { readFile } from './read-file.ts';
import type { Workspace } from './workspace.ts';
import { writeFile, type Body, type Contents } from './write-file.ts';

export { fileInLink } from './link.ts';
export { writeMarkdown } from './markdown.ts';

/** How much of a workspace goes into a link. */
export type Extent = 'all' | 'partition' | 'query';

/** What is known of a workspace from running it. */
export interface Knowledge {
  /** Undefined for a table that does not read. */
  readonly tableOf: (id: number) => Table | undefined;
  readonly result?: Table;
  readonly shown?: { readonly run: ClauseRun; readonly partition: number };
}

export type Opened = { readonly workspace: Workspace } | { readonly problem: string };

export function* contentsOf(workspace: Workspace, { tableOf, result }: Knowledge): Work<Contents> {
  const { tables, expected, expectedOptions = {}, ...settings } = workspace;
  return {
    settings,
    tables: tables.map(({ id, name, text, options }) => ({ name, body: tableOf(id) ?? { text, options } })),
    expected: expected === undefined ? undefined : yield* expectedBody(expected, expectedOptions, result),
  };
}

/** Without a result, only rows that were stored before are known to be read rightly. */
function* expectedBody(text: string, options: ReadOptions, result?: Table): Work<Body> {
  try {
    if (result) return (yield* readExpected(text, result, options)).table;
    if (options.storedTypes) return (yield* readText(text, options)).table;
  } catch (error) {
    if (!(error instanceof TableError)) throw error;
  }
  return { text, options };
}

export function* excerptOf(all: Contents, extent: Extent, { shown }: Knowledge): Work<Contents | undefined> {
  if (extent === 'partition') return shown && (yield* onePartition(all, shown.run, shown.partition));
  return extent === 'query' ? queryAlone(all) : all;
}

export function* fileOf(contents: Contents): Work<Blob> {
  return new Blob(yield* writeFile(contents), { type: 'application/json' });
}

/** Ends in null if no link can hold the contents. */
export function* linkOf(contents: Contents, base: string): Work<Promise<string | null>> {
  // No cell takes less than `"",` and no row less than its brackets and line, which saves writing a huge file.
  const leastBytes = contents.tables.reduce(
    (sum, { body }) =>
      sum + ('text' in body ? body.text.length : body.rowCount * (3 * body.fields.length + 3)),
    0,
  );
  return leastBytes > MOST_LINK_BYTES ? Promise.resolve(null) : linkTo(yield* fileOf(contents), base);
}

export function* openFile(json: string): Work<Opened> {
  try {
    return { workspace: yield* readFile(json) };
  } catch (error) {
    return problemOf(error);
  }
}

/** Errors lose their class between threads, so a refusal is a value. */
export function problemOf(error: unknown): Opened {
  if (error instanceof WorkspaceError) return { problem: error.message };
  throw error;
}
