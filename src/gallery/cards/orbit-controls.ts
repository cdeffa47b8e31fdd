import type { Orbit } from '../../terrain/index.ts';
import { clamp, part } from '../dom.ts';
import { watchGestures } from '../drag.ts';

const ZOOM_STEP = 1.3;
const KEY_TURN = 0.12;

/** Lets dragging, pinching, the wheel, keys and two buttons move an orbit. */
export function controlOrbit(root: HTMLElement, canvas: HTMLCanvasElement, onChange: () => void): Orbit {
  const orbit: Orbit = { heading: 0.5, tilt: 0.42, zoom: 1 };
  const move = (turn: number, tilt: number, zoom: number): void => {
    orbit.heading += turn;
    orbit.tilt = clamp(orbit.tilt + tilt, 0.1, 0.8);
    orbit.zoom = clamp(orbit.zoom * zoom, 0.6, 6);
    onChange();
  };
  const keys = new Map<string, Parameters<typeof move>>([
    ['ArrowLeft', [-KEY_TURN, 0, 1]],
    ['ArrowRight', [KEY_TURN, 0, 1]],
    ['ArrowUp', [0, -KEY_TURN / 3, 1]],
    ['ArrowDown', [0, KEY_TURN / 3, 1]],
    ['+', [0, 0, ZOOM_STEP]],
    ['-', [0, 0, 1 / ZOOM_STEP]],
  ]);

  watchGestures(canvas, {
    onDrag: (across, down) => move(across * Math.PI, down * 0.8, 1),
    onPinch: (factor) => move(0, 0, factor),
  });
  canvas.addEventListener('keydown', (event) => {
    const change = keys.get(event.key);
    if (!change || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    move(...change);
  });
  // The wheel scrolls the page past a view until that view is clicked. A touchpad's pinch arrives with Ctrl.
  canvas.addEventListener(
    'wheel',
    (event) => {
      if (!event.ctrlKey && document.activeElement !== canvas) return;
      event.preventDefault();
      move(0, 0, Math.exp(-event.deltaY / 500));
    },
    { passive: false },
  );
  part(root, 'zoom-in').addEventListener('click', () => move(0, 0, ZOOM_STEP));
  part(root, 'zoom-out').addEventListener('click', () => move(0, 0, 1 / ZOOM_STEP));
  return orbit;
}
