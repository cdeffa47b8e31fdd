import { part, prefersStillness } from '../dom.ts';
import { watchGestures } from '../drag.ts';
import type { Flight, Stick } from './flight.ts';

/** By position on the keyboard, so that the letters keep their shape on any layout. */
const KEYS = new Map<string, Partial<Stick>>([
  ['ArrowUp', { forward: 3 }],
  ['KeyW', { forward: 3 }],
  ['ArrowDown', { forward: -2 }],
  ['KeyS', { forward: -2 }],
  ['ArrowLeft', { turn: -1 }],
  ['KeyA', { turn: -1 }],
  ['ArrowRight', { turn: 1 }],
  ['KeyD', { turn: 1 }],
  ['KeyE', { climb: 1 }],
  ['KeyQ', { climb: -1 }],
]);

/** Dragging across the whole view turns by about its field of view, so the ground follows the finger. */
const DRAG_TURN = 1.3;
const DRAG_CLIMB = 200;

/** Connects keys, dragging and the pause button to a flight. Returns a way to read the stick. */
export function controlFlight(root: HTMLElement, canvas: HTMLCanvasElement, flight: Flight): () => Stick {
  const held = new Set<string>();
  const pauseButton = part(root, 'pause');
  let isCruising: boolean;
  const cruise = (isOn: boolean): void => {
    isCruising = isOn;
    pauseButton.textContent = isOn ? 'Pause' : 'Fly';
  };
  cruise(!prefersStillness());

  pauseButton.addEventListener('click', () => cruise(!isCruising));
  canvas.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (KEYS.has(event.code)) held.add(event.code);
    else if (event.code !== 'Space') return;
    else if (!event.repeat) cruise(!isCruising);
    event.preventDefault();
  });
  canvas.addEventListener('keyup', ({ code }) => held.delete(code));
  canvas.addEventListener('blur', () => held.clear());
  watchGestures(canvas, { onDrag: (across, down) => flight.nudge(-across * DRAG_TURN, down * DRAG_CLIMB) });

  const total = (axis: keyof Stick): number => [...held].reduce((sum, code) => sum + (KEYS.get(code)![axis] ?? 0), 0);
  return () => ({ forward: total('forward') + Number(isCruising), turn: total('turn'), climb: total('climb') });
}
