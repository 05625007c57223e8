import { useEffect, useEffectEvent, type RefObject } from 'react';
import { undoTableChange } from '../state/tables.ts';

/** Paste and undo, while the pane has the focus and no text field in it does. */
export function usePaneKeys(pane: RefObject<HTMLElement | null>, take: (data: DataTransfer) => void): void {
  // A paste with no text field in focus is sent to the body, so the listener is on the document.
  const isForPane = ({ target }: Event): boolean => {
    const receiver = pane.current?.contains(target as Node) ? (target as Element) : document.activeElement;
    return !!pane.current?.contains(receiver) && !receiver?.matches('input, textarea');
  };
  const onPaste = useEffectEvent((event: ClipboardEvent) => {
    if (!isForPane(event) || !event.clipboardData) return;
    event.preventDefault();
    take(event.clipboardData);
  });
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!isForPane(event) || !(event.ctrlKey || event.metaKey) || event.key !== 'z') return;
    event.preventDefault();
    undoTableChange();
  });
  useEffect(() => {
    const listeners = new AbortController();
    document.addEventListener('paste', (event) => onPaste(event), listeners);
    document.addEventListener('keydown', (event) => onKeyDown(event), listeners);
    return () => listeners.abort();
  }, []);
}
