import { Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../common/controls.tsx';
import { ExportMenu } from '../export/ExportMenu.tsx';
import { LearnNav } from '../learn/LearnNav.tsx';
import { ShareControls } from '../share/ShareControls.tsx';
import { chooseTheme, useTheme } from '../state/theme.ts';

import { DialectSwitch } from './DialectSwitch.tsx';

export function Header(): ReactNode {
  const other = useTheme() === 'dark' ? 'light' : 'dark';
  return (
    <header className="page-header">
      <h1>Rowex</h1>
      <LearnNav />
      <span className="spacer" />
      <DialectSwitch />
      <ExportMenu />
      <ShareControls />
      <IconButton
        icon={other === 'dark' ? Moon : Sun}
        label={`Use the ${other} theme`}
        onClick={() => chooseTheme(other)}
      />
    </header>
  );
}
