import { useEffect, useRef, type KeyboardEvent, type ReactNode } from 'react';

interface CellEditorProps {
  readonly label: string;
  readonly initial: string;
  /** `value` is null if nothing is to change. */
  readonly onDone: (value: string | null) => void;
}

/** A text area rather than an input, which would drop the line breaks of a cell that has them. */
export function CellEditor({ label, initial, onDone }: CellEditorProps): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const isCancelled = useRef(false);
  useEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);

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
      defaultValue={initial}
      spellCheck={false}
      onClick={(event) => event.stopPropagation()}
      onKeyDown={onKeyDown}
      onBlur={({ target }) => onDone(isCancelled.current || target.value === initial ? null : target.value)}
    />
  );
}
