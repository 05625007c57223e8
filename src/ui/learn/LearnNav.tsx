import type { ReactNode } from 'react';

export function LearnNav(): ReactNode {
  return null;
}
