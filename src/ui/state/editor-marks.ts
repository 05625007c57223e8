import { create } from 'zustand';
import type { Edit, Span } from '../../engine/span.ts';

/** Something worth knowing about a place in the query, short of an error. */
export interface Hint {
  readonly span: Span;
  /** Backticks mark code. */
  readonly message: string;
  readonly isWarning: boolean;
  readonly fixes: readonly { readonly title: string; readonly edits: readonly Edit[] }[];
}

/** Spans point into `sql`, and mean nothing once the query differs from it. */
interface EditorMarks {
  readonly hints?: { readonly sql: string; readonly list: readonly Hint[] };
  /** The element of the pattern and the condition that the current step is about. */
  readonly step?: { readonly sql: string; readonly element?: Span; readonly condition?: Span };
  /** A place that another pane points at. The editor lights it up and scrolls to it. */
  readonly pointed?: { readonly sql: string; readonly span: Span };
}

/** What other panes want shown in the editor and the pattern diagram. */
export const useEditorMarks = create<EditorMarks>(() => ({}));
