import { DIALECT_NAMES } from '../../engine/dialects/names.ts';
import type { Workspace } from '../../workspace/workspace.ts';

/**
 * A draft follows one tab's edits, and so does an exercise, which is an edited lesson. A snapshot never
 * changes. A shipped one is kept only for a reload.
 */
export type Kind = 'draft' | 'exercise' | 'snapshot' | 'shipped';

/** Stands in a record for a text that is kept in IndexedDB. */
export interface TextKey {
  readonly longText: string;
  readonly length: number;
  readonly start: string;
}

export type Packed<T> = T extends string
  ? string extends T
    ? string | TextKey
    : T
  : { readonly [Key in keyof T]: Packed<T[Key]> };

/** A workspace in `localStorage`, which is synchronous: even a reload right after a key press finds it. */
export interface SavedRecord {
  readonly id: string;
  readonly kind: Kind;
  readonly savedAt: number;
  readonly workspace: Packed<Workspace>;
}

export const RECORD_PREFIX = 'rowex.workspace.1.';

export function newId(): string {
  return `${Date.now()}-${crypto.getRandomValues(new Uint32Array(1))[0]}`;
}

/** For storage that may be denied, where that needs no message of its own. */
export function quietly<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** The newest first. One that is damaged is passed over. */
export function readRecords(): SavedRecord[] {
  const keys = quietly(() => Object.keys(localStorage)) ?? [];
  return keys
    .filter((key) => key.startsWith(RECORD_PREFIX))
    .flatMap((key) => quietly(() => parseRecord(localStorage.getItem(key)!)) ?? [])
    .sort((a, b) => b.savedAt - a.savedAt);
}

function parseRecord(json: string): SavedRecord | undefined {
  const record = JSON.parse(json) as SavedRecord;
  const { query, dialect, tables } = record.workspace;
  const texts = [query, ...tables.flatMap(({ name, text }) => [name, text])];
  const isWhole = tables.length > 0 && texts.every((text) => text.length >= 0);
  return isWhole && DIALECT_NAMES.includes(dialect) ? record : undefined;
}

export function isTextKey(value: unknown): value is TextKey {
  const key = value as Partial<TextKey> | null;
  return typeof key?.longText === 'string' && typeof key.length === 'number';
}

export function textKeysIn(value: unknown): TextKey[] {
  if (isTextKey(value)) return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textKeysIn) : [];
}
