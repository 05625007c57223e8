import { ArrowLeftRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Comparison } from '../../explain/compare/comparison.ts';
import type { Variant } from '../../explain/compare/variant.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { Select, Switch } from '../common/controls.tsx';
import { NumberField } from '../common/NumberField.tsx';
import { keepSnapshot, useWorkspace } from '../state/workspace.ts';

const KINDS = [
  { value: 'greediness', label: 'Greediness' },
  { value: 'skip', label: 'Skip' },
  { value: 'within', label: 'WITHIN' },
  { value: 'dialect', label: 'Dialect' },
  { value: 'delay', label: 'Delay' },
  { value: 'query', label: 'Anything' },
] as const;

function compare(comparison: Comparison): void {
  useWorkspace.setState({ comparison });
}

interface ComparisonBarProps {
  readonly comparison: Comparison;
  /** Absent until the right side has been made from the query as it stands. */
  readonly variant?: Variant;
  readonly shown?: Variant;
}

/** What the right side changes. */
export function ComparisonBar({ comparison, variant, shown }: ComparisonBarProps): ReactNode {
  const chooseKind = (kind: Comparison['kind']): void => {
    if (kind === comparison.kind) return;
    // A second query is the user's own text, and must be recoverable.
    if (comparison.kind === 'query') keepSnapshot();
    compare(kind === 'query' ? { kind, query: variant?.sql ?? useWorkspace.getState().query } : { kind });
  };
  const takeRight = (change: Partial<Workspace>): void => {
    const { sql: query, dialect, delay } = variant!;
    useWorkspace.setState({ query, dialect, delay, ...change });
  };
  const settled = shown?.comparison.kind === comparison.kind ? shown : undefined;
  const options = settled?.options ?? [];
  const picked = options.findIndex(
    (option) => JSON.stringify(option.comparison) === JSON.stringify(settled?.comparison),
  );
  const seconds = settled && 'seconds' in settled.comparison ? settled.comparison.seconds : undefined;
  const isUsable = variant !== undefined && !variant.obstacle;
  return (
    <div className="toolbar comparison-bar">
      <Switch label="The right side changes" options={KINDS} value={comparison.kind} onChange={chooseKind} />
      {options.length > 0 && (
        <Select
          label="The right side"
          options={options.map(({ label }, value) => ({ value, label }))}
          value={picked}
          onChange={(index) => compare(options[index].comparison)}
        />
      )}
      {(comparison.kind === 'within' || comparison.kind === 'delay') && !settled?.obstacle && (
        <NumberField
          label="right side"
          unit="s"
          min={0}
          value={seconds ?? undefined}
          onChange={(value) => compare({ kind: comparison.kind, seconds: value })}
        />
      )}
      {comparison.kind === 'within' && typeof seconds === 'number' && (
        <button className="quiet-button" onClick={() => compare({ kind: 'within', seconds: null })}>
          none
        </button>
      )}
      <span className="spacer" />
      <button
        className="button"
        aria-disabled={!isUsable}
        onClick={() => isUsable && takeRight({ comparison: variant.reverse })}
      >
        <ArrowLeftRight size={13} aria-hidden /> Swap
      </button>
      <button
        className="button"
        aria-disabled={!isUsable}
        title="Make the right side your query, and show its matches"
        onClick={() => isUsable && takeRight({ comparison: variant.reverse, view: 'matches' })}
      >
        Adopt the right
      </button>
    </div>
  );
}
