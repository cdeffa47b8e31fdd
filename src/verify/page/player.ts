import type { InputEvent } from '../../pipeline/check.ts';

/** Returns a function that sends the page what a browser would for one action, legacy fields such as `which` too. */
export function createPlayer(): (action: InputEvent) => void {
  const NAMED_KEYS: Record<string, number> = {
    Backspace: 8,
    Tab: 9,
    Enter: 13,
    Shift: 16,
    Control: 17,
    Alt: 18,
    Pause: 19,
    CapsLock: 20,
    Escape: 27,
    ' ': 32,
    PageUp: 33,
    PageDown: 34,
    End: 35,
    Home: 36,
    ArrowLeft: 37,
    ArrowUp: 38,
    ArrowRight: 39,
    ArrowDown: 40,
    Insert: 45,
    Delete: 46,
    Meta: 91,
    ContextMenu: 93,
    ...Object.fromEntries(Array.from({ length: 24 }, (_, index) => [`F${index + 1}`, 112 + index])),
  };
  const common = { bubbles: true, cancelable: true, composed: true, view: window };
  let buttons = 0;
  let last = { x: 0, y: 0 };

  function sendKey(type: string, key: string): void {
    const capital = key.toUpperCase();
    const keyCode = NAMED_KEYS[key] ?? (type === 'keypress' ? key : capital).charCodeAt(0);
    const code = /^[A-Z]$/.test(capital) ? `Key${capital}` : /^\d$/.test(key) ? `Digit${key}` : key.trim() || 'Space';
    const details = { ...common, key, code, keyCode, which: keyCode, charCode: type === 'keypress' ? keyCode : 0 };
    (document.activeElement ?? document).dispatchEvent(new KeyboardEvent(type, details));
  }

  function sendPointer(types: string[], x: number, y: number): void {
    const place = { clientX: x, clientY: y, screenX: x, screenY: y, movementX: x - last.x, movementY: y - last.y };
    const details = { ...common, ...place, buttons, pointerType: 'mouse', isPrimary: true };
    last = { x, y };
    for (const type of types) {
      const event = type.startsWith('mouse') ? new MouseEvent(type, details) : new PointerEvent(type, details);
      (document.elementFromPoint(x, y) ?? document).dispatchEvent(event);
    }
  }

  return (action) => {
    if ('key' in action) {
      if (action.type !== 'keyup') {
        sendKey('keydown', action.key);
        if (action.key.length === 1 || action.key === 'Enter') sendKey('keypress', action.key);
      }
      if (action.type !== 'keydown') sendKey('keyup', action.key);
      return;
    }
    const { type, x, y } = action;
    if (x !== last.x || y !== last.y || type === 'move') sendPointer(['pointermove', 'mousemove'], x, y);
    if (type === 'down' || type === 'click') {
      buttons = 1;
      sendPointer(['pointerdown', 'mousedown'], x, y);
    }
    if (type === 'up' || type === 'click') {
      buttons = 0;
      sendPointer(['pointerup', 'mouseup', 'click'], x, y);
    }
  };
}
