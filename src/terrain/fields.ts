import { maxDistanceSquared, maxNoise, type Point, sampleAt, SITE_COUNT } from './sampler.ts';

/** A number for every point. A larger scale gives smaller features. */
export type Field = (point: Point, scale?: number) => number;

// Positions within a `Sample`.
const INDEX = 0;
const DX = 1;
const DY = 2;
const DISTANCE_SQUARED = 3;
const NOISE = 4;

/** Raw V: the number of the nearest site, from 0 to 99. */
export const siteIndex: Field = (point, scale = 1) => sampleAt(point, scale)[INDEX];

/** Raw N. Its mean is π whatever the sites, and its peak is usually between 6 and 10. */
export const rawNoise: Field = (point, scale = 1) => sampleAt(point, scale)[NOISE];

/** Raw D2: the squared distance to the nearest site, in table cells. Its mean is about 830. */
export const rawDistanceSquared: Field = (point, scale = 1) => sampleAt(point, scale)[DISTANCE_SQUARED];

/** The dx of Dxy: how far along x the nearest site lies, in table cells. */
export const siteOffsetX: Field = (point, scale = 1) => sampleAt(point, scale)[DX];

/** The dy of Dxy: how far along y the nearest site lies, in table cells. */
export const siteOffsetY: Field = (point, scale = 1) => sampleAt(point, scale)[DY];

/** V: one value in [0, 1) for each Voronoi cell. */
export const siteValue: Field = (point, scale = 1) => siteIndex(point, scale) / SITE_COUNT;

/** N: smooth noise in (0, 1]. */
export const noise: Field = (point, scale = 1) => rawNoise(point, scale) / maxNoise;

/** D2: the squared distance to the nearest site, in [0, 1]. */
export const distanceSquared: Field = (point, scale = 1) => rawDistanceSquared(point, scale) / maxDistanceSquared;

/** D: the distance to the nearest site, in [0, 1]. */
export const distance: Field = (point, scale = 1) => Math.sqrt(distanceSquared(point, scale));

/** Dxy: the offset to the nearest site and its squared length, in table cells. */
export const siteOffset = (point: Point, scale = 1): [dx: number, dy: number, distanceSquared: number] => [
  siteOffsetX(point, scale),
  siteOffsetY(point, scale),
  rawDistanceSquared(point, scale),
];

/** G: where the nearest site lies. A field read there ("indirection") gives one answer for a whole Voronoi cell. */
export const nearestSite = (point: Point, scale = 1): Point => [
  point[0] + siteOffsetX(point, scale) / scale,
  point[1] + siteOffsetY(point, scale) / scale,
];

/** Reads a field between the table's cells, which removes the steps that scales below 1 leave. */
export function interpolate(field: Field, point: Point, scale = 1): number {
  const x = point[0] * scale;
  const y = point[1] * scale;
  const left = Math.floor(x);
  const top = Math.floor(y);
  const along = (row: number): number => field([left, row]) * (left + 1 - x) + field([left + 1, row]) * (x - left);
  return along(top) * (top + 1 - y) + along(top + 1) * (y - top);
}
