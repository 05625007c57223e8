import type { ReactNode } from 'react';
import './step.css';

interface ExplanationProps {
  /** As tall as its text. Otherwise its height is fixed, so that the controls above hold still. */
  readonly isFitted?: boolean;
  readonly children: ReactNode;
}

export function Explanation({ isFitted, children }: ExplanationProps): ReactNode {
  return (
    <section
      className={`explanation ${isFitted ? 'fitted' : ''}`}
      data-testid="explanation"
      aria-label="Explanation"
      aria-live="polite"
      tabIndex={0}
    >
      {children}
    </section>
  );
}
