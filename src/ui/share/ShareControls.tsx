import type { ReactNode } from 'react';

export function ShareControls(): ReactNode {
  return null;
}
