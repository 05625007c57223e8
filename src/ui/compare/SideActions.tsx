import { ArrowLeftRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Variant } from '../../explain/compare/variant.ts';
import type { View } from '../../workspace/workspace.ts';
import { keepSnapshot, useWorkspace } from '../state/workspace.ts';

function takeRight({ sql: query, dialect, delay, reverse: comparison }: Variant, view: View): void {
  // The old left side is about to take the place of a second query that was put aside.
  const displaces = comparison.kind === 'query' && useWorkspace.getState().secondQuery !== undefined;
  if (displaces) keepSnapshot();
  useWorkspace.setState({
    query,
    dialect,
    delay,
    comparison,
    view,
    ...(displaces && { secondQuery: undefined }),
  });
}

/** `variant` is absent until the right side has been made from the query as it stands. */
export function SideActions({ variant }: { readonly variant?: Variant }): ReactNode {
  const isUsable = variant !== undefined && !variant.obstacle;
  return (
    <div className="side-actions">
      <button
        className="button"
        aria-disabled={!isUsable}
        onClick={() => isUsable && takeRight(variant, 'compare')}
      >
        <ArrowLeftRight size={13} aria-hidden /> Swap
      </button>
      <button
        className="button"
        aria-disabled={!isUsable}
        title="Make the right side your query, and show its matches"
        onClick={() => isUsable && takeRight(variant, 'matches')}
      >
        Adopt the right
      </button>
    </div>
  );
}
