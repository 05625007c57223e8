import type { ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { useMediaQuery } from '../common/hooks.ts';
import { DataPane } from '../data/DataPane.tsx';
import { PatternPanel } from '../diagram/PatternPanel.tsx';
import { QueryPane } from '../editor/QueryPane.tsx';
import { LearnPanel } from '../learn/LearnPanel.tsx';
import { ResultPane } from '../result/ResultPane.tsx';
import { Header } from './Header.tsx';
import { ViewPane } from './ViewPane.tsx';
import './shell.css';

export function App(): ReactNode {
  const isSmall = useMediaQuery('(max-width: 859px), (max-height: 499px)');
  return (
    <>
      <Header />
      {isSmall ? (
        <main className="stacked">
          <LearnPanel />
          <QueryPane />
          <PatternPanel />
          <ViewPane />
          <ResultPane />
          <DataPane />
        </main>
      ) : (
        <main className="tiled">
          <LearnPanel />
          <Split orientation="horizontal" label="Width of the query and the data" size="37%">
            <Split orientation="vertical" label="Height of the query" size="62%">
              <div className="query-and-pattern">
                <QueryPane />
                <PatternPanel />
              </div>
              <DataPane />
            </Split>
            <Split orientation="vertical" label="Height of the timeline" size="73%">
              <ViewPane />
              <ResultPane />
            </Split>
          </Split>
        </main>
      )}
    </>
  );
}

interface SplitProps {
  readonly orientation: 'horizontal' | 'vertical';
  readonly label: string;
  /** Of the first of the two children. */
  readonly size: string;
  readonly children: readonly [ReactNode, ReactNode];
}

function Split({ orientation, label, size, children: [first, second] }: SplitProps): ReactNode {
  const minSize = orientation === 'horizontal' ? 300 : 100;
  return (
    <Group orientation={orientation}>
      <Panel defaultSize={size} minSize={minSize}>
        {first}
      </Panel>
      <Separator className="separator" aria-label={label} />
      <Panel minSize={minSize}>{second}</Panel>
    </Group>
  );
}
