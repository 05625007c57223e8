import { formatCount, plural } from '../../engine/wording.ts';
import { shownRecordId } from './autosave.ts';
import { readRecords, type SavedRecord, type TextKey } from './records.ts';
import { unsaved } from './shelf.ts';

export interface Recent {
  readonly record: SavedRecord;
  /** Of all the records that hold this same work. */
  readonly ids: string[];
  readonly title: string;
  readonly preview: string;
  readonly data: string;
  readonly isSaved: boolean;
}

/** The user's earlier work, the newest first, each once, without what the tab shows now. */
export function listRecent(): Recent[] {
  const records = [...unsaved.values(), ...readRecords().filter(({ id }) => !unsaved.has(id))];
  const groups: SavedRecord[][] = [];
  for (const record of records
    .filter(({ kind }) => kind !== 'shipped')
    .sort((a, b) => b.savedAt - a.savedAt)) {
    const group = groups.find(([other]) => isSameWork(record, other));
    if (group) group.push(record);
    else groups.push([record]);
  }
  return groups
    .filter((group) => group.every(({ id }) => id !== shownRecordId()))
    .map((group) => ({
      record: group[0],
      ids: group.map(({ id }) => id),
      title: titleOf(startOf(group[0].workspace.query)),
      preview: startOf(group[0].workspace.query).slice(0, 600),
      data: group[0].workspace.tables.map(({ text }) => describeTable(text)).join(' · '),
      isSaved: group.some(({ id }) => !unsaved.get(id)?.failure),
    }));
}

function isSameWork(a: SavedRecord, b: SavedRecord): boolean {
  const partsOf = ({
    workspace: { query, tables, expected, comparison, secondQuery, dialect, delay },
  }: SavedRecord): unknown[] =>
    [
      query,
      expected,
      comparison,
      secondQuery,
      dialect,
      delay,
      ...tables.flatMap(({ name, text, options }) => [name, text, options]),
    ].map((part) => (typeof part === 'object' ? JSON.stringify(part) : part));
  const [first, second] = [partsOf(a), partsOf(b)];
  return first.length === second.length && first.every((part, index) => part === second[index]);
}

function startOf(text: string | TextKey): string {
  return typeof text === 'string' ? text.slice(0, 20_000) : text.start;
}

/** The pattern tells queries apart better than their first words do. */
function titleOf(query: string): string {
  const pattern = /\bPATTERN\s*\([^]{0,200}?(?=\s+(?:DEFINE|SUBSET|WITHIN)\b)/i.exec(query)?.[0];
  return (pattern ?? query).trim().replace(/\s+/g, ' ').slice(0, 120) || 'No query';
}

/** By its first line, since a lone table's own name is often not the one that the page showed. */
function describeTable(text: string | TextKey): string {
  const [firstLine] = startOf(text).trim().split('\n', 1);
  return firstLine ? `${sizeOf(text)} of ${firstLine.slice(0, 40)}` : 'no data';
}

function sizeOf(text: string | TextKey): string {
  if (typeof text !== 'string' || text.length > 20_000)
    return `${formatCount(Math.round(text.length / 1000))} kB`;
  return plural(text.trim().split('\n').length, 'line');
}
