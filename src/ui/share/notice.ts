import { create } from 'zustand';

export interface Notice {
  readonly tone: 'error' | 'note';
  readonly text: string;
}

/** What the page has to say about opening a workspace. */
export const useNotice = create<{ readonly notice?: Notice }>(() => ({}));

export function tell(tone: Notice['tone'], text: string): void {
  useNotice.setState({ notice: { tone, text } });
}

export function dismissNotice(): void {
  useNotice.setState({ notice: undefined });
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
