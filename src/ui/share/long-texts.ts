import { delMany, getMany, keys, set } from 'idb-keyval';
import { readRecords, textKeysIn, type TextKey } from './records.ts';

/** Writing copies a string on the page's thread, so a long one goes a part at a time. */
const PART_LENGTH = 2 ** 19;
const PREFIX = 'rowex.text.';
/** A younger text that no record names may be one that another tab is still writing. */
const ORPHAN_AGE = 3_600_000;

function partKeys({ longText, length }: TextKey): string[] {
  return Array.from({ length: Math.ceil(length / PART_LENGTH) }, (_, part) => `${PREFIX}${longText}.${part}`);
}

export async function writeText(key: TextKey, text: string): Promise<void> {
  for (const [part, name] of partKeys(key).entries())
    await set(name, text.slice(part * PART_LENGTH, (part + 1) * PART_LENGTH));
}

export async function readText(key: TextKey): Promise<string> {
  const text = (await getMany<string | undefined>(partKeys(key))).join('');
  if (text.length !== key.length) throw new Error('The browser no longer has its data.');
  return text;
}

/** Deletes those of the texts that no record names, and any that an interrupted save left behind. */
export async function releaseTexts(released: readonly TextKey[]): Promise<void> {
  const stored = (await keys()).filter((name): name is string => typeof name === 'string');
  const named = new Set(textKeysIn(readRecords()).flatMap(partKeys));
  const free = new Set(released.flatMap(partKeys));
  const isOld = (name: string): boolean =>
    name.startsWith(PREFIX) && parseInt(name.slice(PREFIX.length)) < Date.now() - ORPHAN_AGE;
  await delMany(stored.filter((name) => !named.has(name) && (free.has(name) || isOld(name))));
}
