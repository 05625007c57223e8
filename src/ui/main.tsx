import '@fontsource-variable/inter/index.css';
import '@fontsource-variable/jetbrains-mono/index.css';
import './theme.css';
import './base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './shell/App.tsx';
import { startRunner } from './state/runner.ts';
import { restoreTheme } from './state/theme.ts';
import { useWorkspace } from './state/workspace.ts';

restoreTheme();
startRunner();

// The work lives only in this tab, so leaving it asks first, and a file dropped beside the data pane opens nothing.
addEventListener('beforeunload', (event) => {
  const [now, first] = [useWorkspace.getState(), useWorkspace.getInitialState()];
  if (now.query !== first.query || now.tables !== first.tables) event.preventDefault();
});
for (const type of ['dragover', 'drop'] as const) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
}

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
