import { create } from 'zustand';
import { useMediaQuery } from '../common/hooks.ts';

type Theme = 'light' | 'dark';

const STORAGE_KEY = 'rowex.theme';

/** Storage may be denied, and a theme is not worth a message. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

const useChosenTheme = create<{ readonly theme?: Theme }>(() => ({}));

export function chooseTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  useChosenTheme.setState({ theme });
  withStorage((storage) => storage.setItem(STORAGE_KEY, theme));
}

export function restoreTheme(): void {
  const theme = withStorage((storage) => storage.getItem(STORAGE_KEY));
  if (theme === 'light' || theme === 'dark') chooseTheme(theme);
}

/** The system's, until the user chooses. */
export function useTheme(): Theme {
  const system = useMediaQuery('(prefers-color-scheme: dark)') ? 'dark' : 'light';
  return useChosenTheme(({ theme }) => theme) ?? system;
}
