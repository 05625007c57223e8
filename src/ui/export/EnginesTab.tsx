import type { ReactNode } from 'react';

export default function EnginesTab(): ReactNode {
  return null;
}
