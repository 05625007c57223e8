import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { Spacing } from '../../explain/axis.ts';
import { Select } from '../common/controls.tsx';

/** How the user wants the chart, in every view. What is not chosen follows the query and the data. */
export const useChartChoice = create<{ column?: string; isLog?: boolean; spacing?: Spacing }>(() => ({}));

const SCALES = [
  { value: 'linear', label: 'linear scale' },
  { value: 'log', label: 'log scale' },
] as const;

const SPACINGS = [
  { value: 'even', label: 'spaced evenly' },
  { value: 'time', label: 'spaced by time' },
] as const;

interface ChartLabelProps {
  readonly columns: readonly string[];
  readonly column: number;
  readonly hasStrip: boolean;
  /** Each of these two is absent where there is no choice. */
  readonly isLog?: boolean;
  readonly spacing?: Spacing;
}

export function ChartLabel({ columns, column, hasStrip, isLog, spacing }: ChartLabelProps): ReactNode {
  const choose = useChartChoice.setState;
  return (
    <div className="row-label chart-label">
      <div className="chart-controls">
        <Select
          className="strong"
          label="Column to chart"
          options={columns.map((label, value) => ({ value, label }))}
          value={column}
          onChange={(index) => choose({ column: columns[index], isLog: undefined })}
        />
        {isLog !== undefined && (
          <Select
            label="Scale"
            options={SCALES}
            value={isLog ? 'log' : 'linear'}
            onChange={(scale) => choose({ isLog: scale === 'log' })}
          />
        )}
      </div>
      {hasStrip && <strong>classifier</strong>}
      {spacing && (
        <Select
          label="Spacing of the rows"
          options={SPACINGS}
          value={spacing}
          onChange={(value) => choose({ spacing: value })}
        />
      )}
    </div>
  );
}
