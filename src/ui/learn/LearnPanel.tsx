import type { ReactNode } from 'react';

export function LearnPanel(): ReactNode {
  return null;
}
