import type { Edit, Span } from '../../engine/span.ts';

export interface Fix {
  readonly title: string;
  readonly edits: readonly Edit[];
  /** A watermark delay to set, in seconds. */
  readonly delay?: number;
}

/** Something worth knowing about a query, with its reason. */
export interface Advice {
  readonly code: string;
  /** A warning is about the answer on this data. The rest are about what could happen. */
  readonly isWarning: boolean;
  readonly title: string;
  readonly message: string;
  readonly span: Span;
  readonly fixes: readonly Fix[];
}

export function fix(title: string, ...edits: Edit[]): Fix {
  return { title, edits };
}
