import { Tabs } from 'radix-ui';
import { Suspense, lazy, useState, type ReactNode } from 'react';
import { formatCount, plural } from '../../engine/wording.ts';
import type { Answer } from '../../worker/questions.ts';
import { useAdvice } from '../advice/use-advice.ts';
import { later } from '../common/later.ts';
import { Panel } from '../common/Panel.tsx';
import { useAnswer } from '../state/engine.ts';
import { useIsOutdated, useOutcome } from '../state/outcome.ts';
import { useWorkspace } from '../state/workspace.ts';
import { ResultTab } from './ResultTab.tsx';

import './result.css';

const TakeAway = later(async () => (await import('./TakeAway.tsx')).TakeAway);
const AdviceTab = lazy(() => import('../advice/AdviceTab.tsx'));
const ExpectedTab = lazy(() => import('./ExpectedTab.tsx'));
const EnginesTab = lazy(() => import('../export/EnginesTab.tsx'));

function verdictOf(expectation: Answer<'expectation'>): string {
  if (expectation.problem !== undefined) return '?';
  const { missing, extra } = expectation;
  const counts = [
    missing.count > 0 && `${formatCount(missing.count)} missing`,
    extra.count > 0 && `${formatCount(extra.count)} extra`,
  ];
  return counts.filter(Boolean).join(', ') || '✓';
}

export function ResultPane(): ReactNode {
  const [tab, setTab] = useState('result');
  const picture = useOutcome((outcome) => outcome.picture);
  const isCurrent = useOutcome((outcome) => outcome.isCurrent);
  const isOutdated = useIsOutdated();
  const advised = useAdvice();
  const shape = picture?.run.result;
  const run = shape && isCurrent ? picture.run.id : undefined;

  const text = useWorkspace(({ expected }) => (expected?.trim() ? expected : undefined));
  const options = useWorkspace(({ expectedOptions }) => expectedOptions);
  const { answer } = useAnswer(
    'expectation',
    text !== undefined && run !== undefined ? { run, text, options } : null,
  );
  const expectation = text !== undefined && !isOutdated && shape ? answer : undefined;

  const tabs = [
    {
      value: 'result',
      title: 'Result',
      detail: shape && (isOutdated ? 'outdated' : plural(shape.rowCount, 'row')),
    },
    {
      value: 'advice',
      title: 'Advice',
      detail: advised.list.length > 0 && String(advised.list.length),
      isAlarming: advised.list.some(({ isWarning }) => isWarning),
    },
    {
      value: 'expected',
      title: 'Expected',
      detail: expectation && verdictOf(expectation),
      isAlarming: expectation && verdictOf(expectation) !== '✓',
    },
    { value: 'engines', title: 'Engines' },
  ];
  const header = (
    <>
      <Tabs.List className="text-tabs" aria-label="About the result">
        {tabs.map(({ value, title, detail, isAlarming }) => (
          <Tabs.Trigger key={value} value={value}>
            {title} {detail && <span className={isAlarming ? 'alarm' : 'aside'}>{detail}</span>}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <span className="spacer" />
      <Suspense>
        <TakeAway run={run} />
      </Suspense>
    </>
  );
  return (
    <Tabs.Root value={tab} onValueChange={setTab} asChild>
      <Panel label="Result" className="result-pane" header={header} data-testid="result">
        <Tabs.Content value="result" className="panel-body" tabIndex={-1}>
          {picture && <ResultTab picture={picture} />}
        </Tabs.Content>
        <Tabs.Content value="advice" className="scrolling-tab">
          <Suspense>
            <AdviceTab advised={advised} />
          </Suspense>
        </Tabs.Content>
        <Tabs.Content value="expected" className="panel-body" tabIndex={-1}>
          <Suspense>
            <ExpectedTab run={run} expectation={expectation} />
          </Suspense>
        </Tabs.Content>
        <Tabs.Content value="engines" className="scrolling-tab">
          <Suspense>
            <EnginesTab />
          </Suspense>
        </Tabs.Content>
      </Panel>
    </Tabs.Root>
  );
}
