import { create } from 'zustand';
import { readStored, store } from './storage.ts';

const KEY = 'rowex.lessons';

function readDone(): string[] {
  const stored = readStored('localStorage', KEY);
  return Array.isArray(stored) ? stored : [];
}

/** The names of the lessons whose task was passed. */
export const useProgress = create<{ readonly done: readonly string[] }>(() => ({ done: readDone() }));

addEventListener('storage', ({ key }) => key === KEY && useProgress.setState({ done: readDone() }));

export function markDone(name: string): void {
  setDone([...new Set([...useProgress.getState().done, name])]);
}

export function setDone(done: readonly string[]): void {
  useProgress.setState({ done });
  store('localStorage', KEY, done);
}
