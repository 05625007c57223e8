import type { ReactNode } from 'react';

export function PatternPanel(): ReactNode {
  return null;
}
