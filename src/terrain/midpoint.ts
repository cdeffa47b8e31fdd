import type { Point } from './sampler.ts';

export interface Displacement {
  /** Vertices from left to right. As on a canvas, y grows downward. */
  readonly start?: readonly Point[];
  /** A new vertex moves up or down by at most this share of half its pair's x distance. */
  readonly roughness?: number;
  /** How many times every segment is halved. */
  readonly depth?: number;
}

export const MIDPOINT_WIDTH = 640;
export const MIDPOINT_HEIGHT = 360;
export const MIDPOINT_MARGIN = 10;

const NOTEBOOK_START: readonly Point[] = [
  [10, 280],
  [320, 80],
  [630, 180],
];
const NOTEBOOK_ROUGHNESS = 0.75;
const NOTEBOOK_DEPTH = 7;
const MAX_DEPTH = 20;
const WATER_SHARE = 0.3;

const displacedY = (left: number, right: number, reach: number, random: () => number): number =>
  (left + right) / 2 + (random() - 0.5) * reach;

/** The skyline at every step of midpoint displacement: first the start vertices, last the finished line. */
export function midpointSteps(
  random: () => number,
  { start = NOTEBOOK_START, roughness = NOTEBOOK_ROUGHNESS, depth = NOTEBOOK_DEPTH }: Displacement = {},
): (readonly Point[])[] {
  if (start.length < 2) throw new RangeError('Midpoint displacement needs at least two start vertices.');
  if (!Number.isInteger(depth) || depth < 0 || depth > MAX_DEPTH) {
    throw new RangeError(`The depth must be a whole number from 0 to ${MAX_DEPTH}, not ${depth}.`);
  }
  const steps = [start];
  for (let step = 0; step < depth; step++) {
    const finer = steps[step].flatMap((right, index, line): Point[] => {
      if (index === 0) return [right];
      const [x, y] = line[index - 1];
      return [[(x + right[0]) / 2, displacedY(y, right[1], (right[0] - x) * roughness, random)], right];
    });
    steps.push(finer);
  }
  return steps;
}

/**
 * The same displacement for entries. With vertices `spacing` apart only their y values are needed, which takes fewer
 * bytes. Subdivides `skyline` in place until a new vertex could move by less than a pixel.
 */
export function displaceEvenly(skyline: number[], spacing: number, random: () => number): void {
  for (let reach = spacing * NOTEBOOK_ROUGHNESS; reach > 2; reach /= 2) {
    for (let index = 1; index < skyline.length; index += 2) {
      skyline.splice(index, 0, displacedY(skyline[index - 1], skyline[index], reach, random));
    }
  }
}

/** The y of the water's surface: 30% of the way from a skyline's lowest vertex to its highest. */
export const waterLevel = (skyline: readonly number[]): number =>
  Math.max(...skyline) * (1 - WATER_SHARE) + Math.min(...skyline) * WATER_SHARE;
