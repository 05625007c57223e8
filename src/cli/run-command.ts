import { once } from 'node:events';
import { printable } from '../formats/terminal-text.ts';
import { OUTPUT_FORMATS, writeTable } from '../formats/write.ts';
import { expectRows } from './expect-rows.ts';
import { queryFailure } from './failure.ts';
import { oneOf, parseFlags } from './flags.ts';
import { placeName, readExpectedRows, readInputs } from './inputs.ts';
import { withProgress } from './progress.ts';
import { QUERY_FLAGS, querySettingsOf, runQuery } from './query-flags.ts';

const FLAGS = {
  ...QUERY_FLAGS,
  format: { type: 'string', default: 'table' },
  expect: { type: 'string' },
} as const;

/** `rowex run`: prints the rows of a query. */
export async function runCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseFlags(args, FLAGS);
  const format = oneOf('--format', values.format, OUTPUT_FORMATS);
  const settings = querySettingsOf(values);
  const inputs = await readInputs(positionals, values);
  const { result, error } = runQuery(inputs, settings);
  if (error) throw queryFailure(inputs.queryFile, inputs.sql, error);
  try {
    if (values.expect !== undefined)
      expectRows(result, await readExpectedRows(values.expect, result, values), placeName(values.expect));
  } catch (failure) {
    // A reader that stops early ends the command at once, and that must not turn a difference into success.
    process.exitCode = 1;
    await print(withProgress(writeTable(result, format)));
    throw failure;
  }
  await print(withProgress(writeTable(result, format)));
}

async function print(chunks: readonly string[]): Promise<void> {
  for (const chunk of chunks) {
    // A file or a pipe gets the data as it is. A terminal would obey its control characters.
    const text = process.stdout.isTTY ? chunk.split('\n').map(printable).join('\n') : chunk;
    if (!process.stdout.write(text)) await once(process.stdout, 'drain');
  }
}
