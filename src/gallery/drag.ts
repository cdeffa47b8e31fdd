export interface Gestures {
  /** One pointer has moved, by these shares of the element's width and height. */
  onDrag(across: number, down: number): void;
  /** Two pointers are now this many times as far apart. */
  onPinch?(factor: number): void;
}

/** Follows mouse, pen and touch alike. */
export function watchGestures(element: HTMLElement, { onDrag, onPinch }: Gestures): void {
  const pointers = new Map<number, PointerEvent>();
  const gap = (from: PointerEvent, to: PointerEvent): number => Math.hypot(from.x - to.x, from.y - to.y) || 1;

  element.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  });
  element.addEventListener('pointermove', (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const other = [...pointers.values()].find((pointer) => pointer !== last);
    pointers.set(event.pointerId, event);
    if (other) onPinch?.(gap(event, other) / gap(last, other));
    else onDrag((event.x - last.x) / element.clientWidth, (event.y - last.y) / element.clientHeight);
  });
  for (const ending of ['pointerup', 'pointercancel'] as const) {
    element.addEventListener(ending, ({ pointerId }) => pointers.delete(pointerId));
  }
}
