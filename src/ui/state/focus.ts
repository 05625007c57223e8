import { create } from 'zustand';
import type { Mark } from '../../explain/marks.ts';

export type Focus = Mark | { readonly kind: 'variable'; readonly variable: string };

export type Pane = 'editor' | 'timeline' | 'data' | 'result';

interface FocusState {
  readonly hovered: Focus | null;
  readonly selected: Focus | null;
  /** The other panes scroll to the selection. This one is there already. */
  readonly selectedIn?: Pane;
}

/** What the user points at, which lights up in every pane. */
export const useFocus = create<FocusState>(() => ({ hovered: null, selected: null }));

/** Rows that a pane wants to show in the others, such as those that a value was read from. */
export function rowsFocus(partition: number, { from, to }: { from: number; to: number }): Mark {
  return { kind: 'row', partition, from, to, variables: [] };
}

export function litFocus({ hovered, selected }: FocusState): Focus | null {
  return hovered ?? selected;
}

export function hover(focus: Focus | null | undefined): void {
  if (JSON.stringify(focus ?? null) !== JSON.stringify(useFocus.getState().hovered))
    useFocus.setState({ hovered: focus ?? null });
}

export function select(focus: Focus | null | undefined, selectedIn: Pane): void {
  useFocus.setState({ selected: focus ?? null, selectedIn });
}

/** Selects the thing, or lets go of it if it is selected. */
export function toggleSelection(focus: Focus | undefined, pane: Pane): void {
  select(JSON.stringify(focus) === JSON.stringify(useFocus.getState().selected) ? null : focus, pane);
}

export function isLit(mark: Mark | undefined, focus: Focus | null): boolean {
  if (!mark || !focus) return false;
  if (focus.kind === 'variable') return mark.variables.includes(focus.variable);
  if (focus.partition !== mark.partition) return false;
  if (focus.kind === 'match' && mark.matchStart !== undefined) return mark.matchStart === focus.matchStart;
  return (focus.only ?? [focus]).some(({ from, to }) => mark.from < to && from < mark.to);
}

/** The row or match that was selected in another pane. */
export function useSelectedElsewhere(pane: Pane): Mark | null {
  return useFocus(({ selected, selectedIn }) =>
    selectedIn === pane || selected?.kind === 'variable' || selected?.kind === 'late' ? null : selected,
  );
}
