import type { ReactNode } from 'react';
import { DIALECT_NAMES, DIALECT_NAMINGS } from '../../engine/dialects/names.ts';
import { useWorkspace } from '../state/workspace.ts';

export function DialectSwitch(): ReactNode {
  const dialect = useWorkspace((workspace) => workspace.dialect);
  return (
    <div className="dialect-switch">
      <span className="aside" aria-hidden>
        Run as
      </span>
      <fieldset className="segments" role="radiogroup" aria-label="Run as">
        {DIALECT_NAMES.map((name) => (
          <label key={name}>
            <input
              type="radio"
              name="dialect"
              checked={name === dialect}
              onChange={() => useWorkspace.setState({ dialect: name })}
            />
            {DIALECT_NAMINGS[name].title}
          </label>
        ))}
      </fieldset>
    </div>
  );
}
