import { DIALECT_NAMINGS } from '../engine/dialects/names.ts';
import type { Table } from '../engine/values/table.ts';
import { plural } from '../engine/wording.ts';
import { drain } from '../engine/work.ts';
import { escapeMarkup, writeTable } from '../formats/write.ts';
import { LONGEST_TRAVELLING_LINK, isLocal } from './address.ts';
import { firstRows } from './excerpts.ts';
import type { Body, Contents } from './write-file.ts';

const MOST_ROWS = 50;
const MOST_CHARACTERS = 4_000;

/** A post for a forum. `outcome` is the result, or the reason why there is none. */
export function writeMarkdown(
  { settings, tables, expected }: Contents,
  outcome: Table | string,
  link: string | null,
): string {
  const { query, dialect, delay, comparison } = settings;
  const runAs = DIALECT_NAMINGS[dialect].title + (delay === undefined ? '' : `, watermark delay ${delay} s`);
  const filled = tables.filter(({ body }) => !('text' in body) || body.text.trim() !== '');
  const parts = [
    `**Query** (${runAs})\n\n${fenced(query, 'sql')}`,
    ...(comparison?.kind === 'query' ? [`**Compared with**\n\n${fenced(comparison.query, 'sql')}`] : []),
    ...filled.map(({ name, body }) => section(`Table ${escapeMarkup(name.trim())}`, body)),
    typeof outcome === 'string' ? `**No result**\n\n${fenced(outcome, 'text')}` : section('Result', outcome),
    ...(expected ? [section('Expected', expected)] : []),
    describeLink(link),
  ];
  return `${parts.join('\n\n')}\n`;
}

function section(title: string, body: Body): string {
  if ('text' in body) {
    const cut =
      body.text.length > MOST_CHARACTERS ? ` (the first ${plural(MOST_CHARACTERS, 'character')})` : '';
    return `**${title}**${cut}\n\n${fenced(body.text.slice(0, MOST_CHARACTERS), 'text')}`;
  }
  const size = (body.rowCount > MOST_ROWS ? `the first ${MOST_ROWS} of ` : '') + plural(body.rowCount, 'row');
  const rows = drain(writeTable(firstRows(body, MOST_ROWS), 'markdown')).join('');
  return `**${title}** (${size})\n\n${rows.trimEnd()}`;
}

/** The fence is longer than any run of backticks inside it. */
function fenced(text: string, language: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

function describeLink(link: string | null): string {
  if (link === null || link.length > LONGEST_TRAVELLING_LINK)
    return 'The data is too large for a Rowex link.';
  const target = link.replaceAll('(', '%28').replaceAll(')', '%29');
  const advice = isLocal(link) ? ' (a local address: copy the link and paste it into any Rowex page)' : '';
  return `[Open in Rowex](${target})${advice}`;
}
