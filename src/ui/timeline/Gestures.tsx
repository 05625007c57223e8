import { pointer, select, zoom, zoomIdentity, type D3ZoomEvent } from 'd3';
import { useEffect, useEffectEvent, useMemo } from 'react';
import type { Stretch } from '../../explain/axis.ts';

interface GesturesProps {
  readonly element: HTMLElement | null;
  readonly stretch: Stretch;
  readonly whole: Stretch;
  readonly narrowest: number;
  /** Where the drawing starts in the element, and how wide it is. */
  readonly left: number;
  readonly pixels: number;
  readonly onChange: (stretch: Stretch) => void;
}

/** The plain wheel and one finger are left to scroll the lanes. */
function isZoomGesture(event: MouseEvent | TouchEvent): boolean {
  if ('touches' in event) return event.touches.length > 1;
  if (event.type === 'wheel') return event.ctrlKey || event.metaKey;
  return event.button === 0 && (event.target as Element).closest('.track') !== null;
}

/** Dragging and sideways scrolling pan. Pinching, and the wheel with Ctrl, zoom. */
export function Gestures({
  element,
  stretch,
  whole,
  narrowest,
  left,
  pixels,
  onChange,
}: GesturesProps): null {
  const behaviour = useMemo(() => zoom<HTMLElement, unknown>().filter(isZoomGesture).clickDistance(4), []);
  const pixelsPerUnit = pixels / whole.right;

  const onZoom = useEffectEvent(({ transform, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
    if (!sourceEvent) return;
    const [from, to] = [left, left + pixels].map((x) => (transform.invertX(x) - left) / pixelsPerUnit);
    onChange({ left: from, right: to });
  });
  const onWheel = useEffectEvent((event: WheelEvent) => {
    const sideways = event.shiftKey
      ? event.deltaX + event.deltaY
      : Math.abs(event.deltaX) > Math.abs(event.deltaY)
        ? event.deltaX
        : 0;
    if (sideways === 0 || event.ctrlKey || pointer(event, element)[0] < left) return;
    event.preventDefault();
    const shift = (sideways * (stretch.right - stretch.left)) / pixels;
    onChange({ left: stretch.left + shift, right: stretch.right + shift });
  });

  useEffect(() => {
    if (!element) return undefined;
    const selection = select(element).call(behaviour.on('zoom', (event) => onZoom(event)));
    selection.on('dblclick.zoom', null).on('wheel.pan', (event) => onWheel(event), { passive: false });
    return () => void selection.on('.zoom', null).on('.pan', null);
  }, [element, behaviour]);

  // D3 keeps a transform of its own, which must follow what buttons, keys and the overview do.
  useEffect(() => {
    if (!element || pixels <= 0) return;
    const extent: [[number, number], [number, number]] = [
      [left, 0],
      [left + pixels, 1],
    ];
    behaviour
      .extent(extent)
      .translateExtent(extent)
      .scaleExtent([1, Math.max(1, whole.right / narrowest)]);
    const scale = whole.right / (stretch.right - stretch.left);
    select(element).property(
      '__zoom',
      zoomIdentity.translate(left - scale * (left + stretch.left * pixelsPerUnit), 0).scale(scale),
    );
  }, [element, behaviour, stretch, whole.right, narrowest, left, pixels, pixelsPerUnit]);
  return null;
}
