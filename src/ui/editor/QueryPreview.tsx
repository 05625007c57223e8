import type { ReactNode } from 'react';
import { useWorkspace } from '../state/workspace.ts';
import { Highlighted } from './Highlighted.tsx';

/** Stands in for the editor while that loads, and looks the same. */
export function QueryPreview(): ReactNode {
  const query = useWorkspace((workspace) => workspace.query.slice(0, 10_000));
  const dialect = useWorkspace((workspace) => workspace.dialect);
  return (
    <pre className="editor query-preview">
      <Highlighted sql={query} dialect={dialect} />
    </pre>
  );
}
