import { Fragment, type ReactNode } from 'react';
import { useWorkspace } from '../state/workspace.ts';
import { classOf, highlightsOf } from './colours.ts';

/** Stands in for the editor while that loads, and looks the same. */
export function QueryPreview(): ReactNode {
  const query = useWorkspace((workspace) => workspace.query.slice(0, 10_000));
  const dialect = useWorkspace((workspace) => workspace.dialect);
  const tokens = highlightsOf(query, dialect);
  return (
    <pre className="editor query-preview">
      {tokens.map((token, index) => (
        <Fragment key={token.from}>
          {query.slice(tokens[index - 1]?.to ?? 0, token.from)}
          <span className={classOf(token)}>{query.slice(token.from, token.to)}</span>
        </Fragment>
      ))}
      {query.slice(tokens.at(-1)?.to ?? 0)}
    </pre>
  );
}
