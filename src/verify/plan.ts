import Alea from 'alea';
import type { CheckPlan, InputEvent, Size } from './types.ts';

export const DEFAULT_SIZE: Size = { width: 640, height: 480 };
export const DEFAULT_SEEDS = [1, 2];

const LAST_FRAME = 600;
/** Dense at first, since a heavy entry is stopped early. */
export const DEFAULT_FRAMES = [0, 1, 2, 4, 7, 11, 16, 22, ...Array.from({ length: 20 }, (_, step) => 30 * step + 30)];

/** The counted work after start-up at which a default run ends: about a second's worth. */
export const WORK_BUDGET = 250e6;

const LIMITS = { frame: 216_000, side: 4096 };
const ARROWS = ['ArrowRight', 'ArrowUp', 'ArrowLeft', 'ArrowDown'];
const OTHER_KEYS = [' ', 'Enter', 'w', 'a', 's', 'd', 'z', 'x', 'r', '1', '2'];

/** A player who tries every common control at once, then holds keys, points, clicks and drags at random. */
export function defaultInput(seed: number, { width, height }: Size): InputEvent[] {
  const random = Alea(seed);
  const below = (limit: number): number => Math.floor(random() * limit);
  const somewhere = (): { x: number; y: number } => ({ x: below(width), y: below(height) });
  const input: InputEvent[] = [];
  const hold = (key: string, frame: number, frames: number): number =>
    input.push({ frame, type: 'keydown', key }, { frame: frame + frames, type: 'keyup', key });

  input.push({ frame: 3, type: 'move', ...somewhere() }, { frame: 6, type: 'click', x: width >> 1, y: height >> 1 });
  [...ARROWS, ...OTHER_KEYS.slice(0, 6)].forEach((key, index) => hold(key, 3 + 2 * index, 2));
  for (let frame = 24; frame < LAST_FRAME; frame += 6) {
    const choice = below(10);
    if (choice < 4) hold(ARROWS[choice], frame, 3 + below(20));
    else if (choice < 6) hold(OTHER_KEYS[below(2) ? 0 : below(OTHER_KEYS.length)], frame, 3);
    else if (choice < 8) input.push({ frame, type: 'move', ...somewhere() });
    else if (choice < 9) input.push({ frame, type: 'click', ...somewhere() });
    else input.push({ frame, type: 'down', ...somewhere() }, { frame: frame + 4, type: 'up', ...somewhere() });
  }
  return input;
}

const isWhole = (value: unknown, least: number, most: number): boolean =>
  Number.isInteger(value) && (value as number) >= least && (value as number) <= most;

function isInputEvent(value: unknown): boolean {
  const { frame, type, key, x, y } = Object(value);
  if (!isWhole(frame, 1, LIMITS.frame)) return false;
  if (['keydown', 'keyup', 'press'].includes(type)) return typeof key === 'string' && key !== '';
  return ['move', 'down', 'up', 'click'].includes(type) && Number.isFinite(x) && Number.isFinite(y);
}

const listOf =
  (isItem: (item: unknown) => boolean) =>
  (value: unknown): boolean =>
    Array.isArray(value) && value.length > 0 && value.every(isItem);
const side = [(value: unknown) => isWhole(value, 1, LIMITS.side), `a whole number from 1 to ${LIMITS.side}`] as const;

const FIELDS: Record<keyof CheckPlan, readonly [(value: unknown) => boolean, string]> = {
  seeds: [listOf((seed) => isWhole(seed, 0, 2 ** 32 - 1)), 'a list of whole numbers, such as [1, 2]'],
  frames: [listOf((frame) => isWhole(frame, 0, LIMITS.frame)), `a list of frame numbers from 0 to ${LIMITS.frame}`],
  input: [
    (value) => Array.isArray(value) && value.every(isInputEvent),
    'a list of events such as {"frame": 1, "type": "press", "key": "a"} (or keydown, keyup) ' +
      'and {"frame": 2, "type": "click", "x": 9, "y": 9} (or move, down, up)',
  ],
  width: side,
  height: side,
};

/** Says what is wrong with an author's plan, if anything is. */
export function planProblem(plan: unknown): string | undefined {
  const known = Object.keys(FIELDS).join(', ');
  if (typeof plan !== 'object' || !plan || Array.isArray(plan)) return `it must be an object with any of ${known}`;
  for (const [name, value] of Object.entries(plan)) {
    if (!Object.hasOwn(FIELDS, name)) return `"${name}" is not one of ${known}`;
    const [isValid, expected] = FIELDS[name as keyof CheckPlan];
    if (value === undefined || isValid(value)) continue;
    const wrongEvent = name === 'input' && Array.isArray(value) && value.findIndex((event) => !isInputEvent(event)) + 1;
    return `"${name}" must be ${expected}${wrongEvent ? `, and event ${wrongEvent} is not one` : ''}`;
  }
  return undefined;
}
