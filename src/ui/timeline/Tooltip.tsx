import type { DOMAttributes, PointerEvent, ReactNode } from 'react';
import { create } from 'zustand';
import type { Mark } from '../../explain/marks.ts';
import { hover } from '../state/focus.ts';

const useTooltip = create<{ tip?: { readonly text: string; readonly x: number; readonly y: number } }>(
  () => ({}),
);

export function hideTooltip(): void {
  useTooltip.setState({ tip: undefined });
}

/** Handlers that light the thing up in every pane, and describe it beside the pointer. */
export function pointing(mark: Mark | undefined, describe: () => string): DOMAttributes<Element> {
  const show = ({ clientX: x, clientY: y, buttons }: PointerEvent): void => {
    hover(mark);
    useTooltip.setState({ tip: buttons === 0 ? { text: describe(), x, y } : undefined });
  };
  const hide = (): void => {
    hover(null);
    hideTooltip();
  };
  return {
    onPointerMove: show,
    onPointerUp: show,
    // After a tap the description stays, until the next touch.
    onPointerLeave: ({ pointerType }) =>
      pointerType === 'touch' ? addEventListener('pointerdown', hide, { once: true }) : hide(),
  };
}

const WIDTH = 300;

export function Tooltip(): ReactNode {
  const tip = useTooltip((state) => state.tip);
  if (!tip) return null;
  const left = Math.max(8, Math.min(tip.x - 20, innerWidth - WIDTH - 8));
  const vertical = tip.y > innerHeight - 120 ? { bottom: innerHeight - tip.y + 14 } : { top: tip.y + 20 };
  return (
    <div role="tooltip" className="tooltip" style={{ left, maxWidth: WIDTH, ...vertical }}>
      {tip.text}
    </div>
  );
}
