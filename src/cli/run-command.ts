import { once } from 'node:events';
import { DIALECT_NAMES, dialectNamed } from '../engine/dialects/registry.ts';
import { runScript } from '../engine/run-script.ts';
import { quote } from '../engine/wording.ts';
import { printable } from '../formats/terminal-text.ts';
import { OUTPUT_FORMATS, writeTable } from '../formats/write.ts';
import { UsageFailure, queryFailure } from './failure.ts';
import { oneOf, parseFlags } from './flags.ts';
import { readInputs } from './inputs.ts';
import { withProgress } from './progress.ts';
import { READ_FLAGS } from './read-flags.ts';

const FLAGS = {
  ...READ_FLAGS,
  format: { type: 'string', default: 'table' },
  dialect: { type: 'string', default: 'standard' },
  budget: { type: 'string', default: '1' },
} as const;

/** `rowex run`: prints the rows of a query. */
export async function runCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseFlags(args, FLAGS);
  const format = oneOf('--format', values.format, OUTPUT_FORMATS);
  const dialect = dialectNamed(oneOf('--dialect', values.dialect, DIALECT_NAMES));
  const budget = Number(values.budget);
  if (!(budget > 0))
    throw new UsageFailure(`\`--budget\` takes a number above 0, not ${quote(values.budget)}.`);

  const { queryFile, sql, tables } = await readInputs(positionals, values);
  const { result, error } = withProgress(runScript(sql, { dialect, tables, budget, lendLoneTable: true }));
  if (error) throw queryFailure(queryFile, sql, error);
  for (const chunk of withProgress(writeTable(result, format))) {
    // A file or a pipe gets the data as it is. A terminal would obey its control characters.
    const text = process.stdout.isTTY ? chunk.split('\n').map(printable).join('\n') : chunk;
    if (!process.stdout.write(text)) await once(process.stdout, 'drain');
  }
}
