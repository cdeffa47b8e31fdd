import { closest } from './suggest.ts';

/** The values of `KeyboardEvent.key` that a computer's keyboard gives for keys that type nothing. */
const NAMED_KEYS = [
  ...`ArrowUp ArrowDown ArrowLeft ArrowRight Enter Tab Escape Backspace Delete Insert Home End PageUp PageDown
    Shift Control Alt AltGraph Meta Super Hyper Fn FnLock CapsLock NumLock ScrollLock Symbol SymbolLock
    Clear Copy Cut Paste Undo Redo Again Find Help Select Cancel Execute Pause Play ContextMenu PrintScreen
    Dead Compose Process Convert NonConvert Unidentified ZoomIn ZoomOut
    AudioVolumeUp AudioVolumeDown AudioVolumeMute MediaPlay MediaPause MediaPlayPause MediaStop MediaTrackNext
    MediaTrackPrevious BrowserBack BrowserForward BrowserHome BrowserRefresh BrowserSearch`.split(/\s+/),
  ...Array.from({ length: 24 }, (_, index) => `F${index + 1}`),
];

const OTHER_NAMES = new Map(
  Object.entries({
    Space: ' ',
    Spacebar: ' ',
    Up: 'ArrowUp',
    Down: 'ArrowDown',
    Left: 'ArrowLeft',
    Right: 'ArrowRight',
    Esc: 'Escape',
    Return: 'Enter',
    Ctrl: 'Control',
    Del: 'Delete',
    Cmd: 'Meta',
  }),
);

export function isKeyName(key: string): boolean {
  return NAMED_KEYS.includes(key) || [...new Intl.Segmenter().segment(key)].length === 1;
}

/** The key that a wrong name most likely stands for. */
export function keyMeant(name: string): string | undefined {
  // These are values of `KeyboardEvent.code`.
  const typed = /^(?:Key|Digit|Numpad)(\w)$/i.exec(name)?.[1].toLowerCase();
  const near = closest(name.replace(/(?<=^(Shift|Control|Alt|Meta))(Left|Right)$/, ''), [
    ...NAMED_KEYS,
    ...OTHER_NAMES.keys(),
  ]);
  return typed ?? (near && (OTHER_NAMES.get(near) ?? near));
}
