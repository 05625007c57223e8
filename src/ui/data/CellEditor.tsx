import { useLayoutEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { CellAddress } from '../../worker/table-edits.ts';
import { useAnswer } from '../state/engine.ts';

interface CellEditorProps {
  readonly label: string;
  readonly address: CellAddress;
  /** The value as the grid shows it. It stands in until the worker has found how the text spells it. */
  readonly shown: string;
  /** The key that opened the editor. */
  readonly typed?: string;
  /** `value` is null if nothing is to change. */
  readonly onDone: (value: string | null) => void;
}

/** A text area rather than an input, which would drop the line breaks of a cell that has them. */
export function CellEditor({ label, address, shown, typed, onDone }: CellEditorProps): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const isCancelled = useRef(false);
  const [draft, setDraft] = useState(typed);
  const { answer: spelled = shown } = useAnswer('cellText', address);
  const isUntouched = draft === undefined;
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.setSelectionRange(field.current.value.length, field.current.value.length);
  }, []);
  useLayoutEffect(() => {
    if (isUntouched) field.current?.setSelectionRange(0, spelled.length);
  }, [spelled, isUntouched]);

  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    if ((event.key !== 'Enter' && event.key !== 'Escape') || event.nativeEvent.isComposing) return;
    event.preventDefault();
    isCancelled.current = event.key === 'Escape';
    event.currentTarget.closest('table')?.focus({ preventScroll: true });
  };
  return (
    <textarea
      ref={field}
      className="cell-editor"
      aria-label={label}
      value={draft ?? spelled}
      spellCheck={false}
      onChange={({ target }) => setDraft(target.value)}
      onClick={(event) => event.stopPropagation()}
      onKeyDown={onKeyDown}
      onBlur={() => onDone(isCancelled.current ? null : (draft ?? null))}
    />
  );
}
