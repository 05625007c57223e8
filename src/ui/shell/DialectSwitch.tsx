import { RadioGroup } from 'radix-ui';
import type { ReactNode } from 'react';
import { DIALECT_NAMES, DIALECT_NAMINGS, type DialectName } from '../../engine/dialects/names.ts';
import { useWorkspace } from '../state/workspace.ts';

export function DialectSwitch(): ReactNode {
  const dialect = useWorkspace((workspace) => workspace.dialect);
  return (
    <div className="dialect-switch">
      <span className="aside" aria-hidden>
        Run as
      </span>
      <RadioGroup.Root
        className="segments"
        aria-label="Run as"
        value={dialect}
        onValueChange={(name) => useWorkspace.setState({ dialect: name as DialectName })}
      >
        {DIALECT_NAMES.map((name) => (
          <RadioGroup.Item key={name} value={name}>
            {DIALECT_NAMINGS[name].title}
          </RadioGroup.Item>
        ))}
      </RadioGroup.Root>
    </div>
  );
}
