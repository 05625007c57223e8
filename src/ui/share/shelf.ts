import { create } from 'zustand';
import type { Workspace } from '../../workspace/workspace.ts';
import {
  RECORD_PREFIX,
  isTextKey,
  newId,
  quietly,
  readRecords,
  textKeysIn,
  type Kind,
  type SavedRecord,
  type TextKey,
} from './records.ts';

/** A longer text is written once, when it changes, and not with each key press elsewhere. */
const LONGEST_INLINE = 20_000;
/** Writing a longer text waits for a pause in typing. */
const LONGEST_AT_ONCE = 1_000_000;
const PAUSE = 300;
/** Each kind has its own room, so that many pastes do not push out last week's draft. */
export const MOST_KEPT: Record<Kind, number> = { draft: 50, exercise: 20, snapshot: 50, shipped: 5 };

interface Unsaved extends SavedRecord {
  readonly workspace: Workspace;
  failure?: 'full' | 'denied';
}

/** Saves that are waiting or have failed. The recent list has them too, for as long as the tab lives. */
export const unsaved = new Map<string, Unsaved>();

export const useShelf = create<{ readonly failure?: Unsaved['failure'] }>(() => ({}));

/** The long texts that were last read or written, with their keys. */
let known: { readonly text: string; readonly key: TextKey }[] = [];
let isSaving = false;

export function save(id: string, kind: Kind, workspace: Workspace): void {
  unsaved.set(id, { id, kind, savedAt: Date.now(), workspace });
  void saveWaiting();
}

/** Forgets workspaces, and tries the failed saves again in the room that this makes. */
export async function discard(ids: readonly string[]): Promise<void> {
  for (const id of ids) unsaved.delete(id);
  await remove(readRecords().filter(({ id }) => ids.includes(id)));
  for (const waiting of unsaved.values()) waiting.failure = undefined;
  await saveWaiting();
}

/** Gives the workspace its long texts back. Rejects if one is gone. */
export async function unpack({ id, workspace }: SavedRecord): Promise<Workspace> {
  const keys = textKeysIn(workspace);
  if (keys.length === 0) return unsaved.get(id)?.workspace ?? (workspace as Workspace);
  const { readText } = await import('./long-texts.ts');
  const texts = await Promise.all(keys.map(async (key) => ({ key, text: await readText(key) })));
  known.push(...texts);
  return JSON.parse(JSON.stringify(workspace), (_, value: unknown) =>
    isTextKey(value) ? texts.find(({ key }) => key.longText === value.longText)!.text : value,
  ) as Workspace;
}

async function saveWaiting(): Promise<void> {
  if (isSaving) return;
  isSaving = true;
  for (let next = firstWaiting(); next; next = firstWaiting()) {
    try {
      await write(next);
      if (unsaved.get(next.id) === next) unsaved.delete(next.id);
    } catch (error) {
      next.failure = (error as Error | null)?.name === 'QuotaExceededError' ? 'full' : 'denied';
    }
  }
  isSaving = false;
  useShelf.setState({ failure: [...unsaved.values()].at(-1)?.failure });
}

function firstWaiting(): Unsaved | undefined {
  return [...unsaved.values()].find(({ failure }) => !failure);
}

/** The long texts go first, so that a record never names one that is not there. */
async function write(wanted: Unsaved): Promise<void> {
  const { id, kind, savedAt, workspace } = wanted;
  const before = readRecords();
  // Another tab may have deleted a text along with the last record that named it.
  const stored = new Set(textKeysIn(before).map(({ longText }) => longText));
  const used: typeof known = [];
  const json = JSON.stringify({ id, kind, savedAt, workspace }, (_, text: unknown) => {
    if (typeof text !== 'string' || text.length <= LONGEST_INLINE) return text;
    const found = known.find((entry) => stored.has(entry.key.longText) && entry.text === text);
    const key = found?.key ?? { longText: newId(), length: text.length, start: text.slice(0, 200) };
    used.push({ text, key });
    return key;
  });
  const fresh = used.filter(({ key }) => !stored.has(key.longText));
  if (fresh.some(({ text }) => text.length > LONGEST_AT_ONCE)) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    if (unsaved.get(id) !== wanted) return;
  }
  try {
    for (const { key, text } of fresh) await (await import('./long-texts.ts')).writeText(key, text);
    localStorage.setItem(RECORD_PREFIX + id, json);
  } catch (error) {
    await release(fresh.map(({ key }) => key));
    throw error;
  }
  known = used;
  const replaced = textKeysIn(before.find((record) => record.id === id));
  void release(replaced.filter(({ longText }) => !json.includes(longText)));
  void remove(before.filter((record) => record.kind === kind && record.id !== id).slice(MOST_KEPT[kind] - 1));
}

function remove(records: readonly SavedRecord[]): Promise<void> {
  for (const { id } of records) quietly(() => localStorage.removeItem(RECORD_PREFIX + id));
  return release(textKeysIn(records));
}

/** A text that cannot be deleted now is swept up with a later one. */
async function release(keys: readonly TextKey[]): Promise<void> {
  if (keys.length === 0) return;
  await import('./long-texts.ts').then(({ releaseTexts }) => releaseTexts(keys)).catch(() => {});
}
