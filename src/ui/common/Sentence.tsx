import type { ReactNode } from 'react';
import { useOutcome } from '../state/outcome.ts';
import { colourOf } from './Chip.tsx';

/** Like `Prose`, but the name of a pattern variable has its colour. */
export function Sentence({ text }: { readonly text: string }): ReactNode {
  const variables = useOutcome(({ picture }) => picture?.scene?.variables);
  return text.split(/`([^`]+)`/).map((part, index) => {
    if (index % 2 === 0) return part;
    const variable = variables?.indexOf(part) ?? -1;
    return variable < 0 ? (
      <code key={index}>{part}</code>
    ) : (
      <b key={index} className={`variable-name ${colourOf(variable)}`}>
        {part}
      </b>
    );
  });
}
