import { Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../common/controls.tsx';
import { chooseTheme, useTheme } from '../state/theme.ts';

export function Header(): ReactNode {
  const other = useTheme() === 'dark' ? 'light' : 'dark';
  return (
    <header className="page-header">
      <h1>Rowex</h1>
      <p className="aside tagline">
        See what <code>MATCH_RECOGNIZE</code> matches. Nothing leaves your browser.
      </p>
      <IconButton
        icon={other === 'dark' ? Moon : Sun}
        label={`Use the ${other} theme`}
        onClick={() => chooseTheme(other)}
      />
    </header>
  );
}
