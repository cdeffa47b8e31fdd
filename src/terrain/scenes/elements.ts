import { GREEN, GREY, SAND } from '../colour.ts';
import { distance, distanceSquared, noise, siteOffset, siteValue } from '../fields.ts';
import type { Point } from '../sampler.ts';
import { cell, type Cell } from '../shader.ts';

/** A shader with a size: at twice the scale its things are half as wide and half as tall. */
export type TerrainElement = (point: Point, scale?: number) => Cell;

/** A tall, narrow dome on each site makes a cypress. */
export const cypress: TerrainElement = (point, scale = 2) =>
  cell(Math.max(0, (80 * (0.4 + siteValue(point, scale) - 60 * distanceSquared(point, scale))) / scale), GREEN, 0.2);

/** A fir is a cone, and its site decides how tall it grows. */
export const fir: TerrainElement = (point, scale = 2) =>
  cell((80 * (2 * siteValue(point, scale) - 5 * distance(point, scale))) / scale, GREEN, 0.3);

/** Broad domes run together into a canopy, with very fine noise for leaves. */
export const hardwood: TerrainElement = (point, scale = 2) => {
  const vigour = siteValue(point, scale);
  const crown = 5 + 3 * vigour + noise(point, 15 * scale) - 10 * distanceSquared(point, scale);
  return cell((10 * crown) / scale, GREEN, 0.1 + vigour / 7);
};

/** With the sites twice as far apart, each crown stands alone. */
export const roundTree: TerrainElement = (point, scale = 2) => {
  const crown = 1 + siteValue(point, scale / 2) / 4 - 30 * distanceSquared(point, scale / 2);
  return cell((50 * (crown + noise(point, 23 * scale) / 8)) / scale, GREEN, 0.2 + noise(point, scale / 2) / 3);
};

/** Small Voronoi cells cut a low dome into twiggy clumps. */
export const bush: TerrainElement = (point, scale = 2) =>
  cell(
    (30 + 28 * siteValue(point, scale) - 10 * siteValue(point, 7 * scale) - 120 * distanceSquared(point, scale)) /
      scale,
    GREEN,
    0.1 + siteValue(point, scale) / 8,
  );

/** Squat domes, mottled by two octaves of noise, pass for weathered stone. */
export const rock: TerrainElement = (point, scale = 2) =>
  cell(
    (15 * (1 + siteValue(point, scale) - 10 * distanceSquared(point, scale))) / scale,
    GREY,
    (4 + noise(point, scale) + noise(point, 4 * scale)) / 10,
  );

/** Lift each cell whole, and it has walls and a flat roof. */
export const building: TerrainElement = (point, scale = 2) => cell((50 * siteValue(point, scale)) / scale, GREY, 0.6);

/** The offset to the site, tested on each axis, cuts a square footprint out of every cell. */
export const squareTowers: TerrainElement = (point, scale = 2) => {
  const halfWidth = 14;
  const [dx, dy] = siteOffset(point, scale);
  const isTower = Math.abs(dx) < halfWidth && Math.abs(dy) < halfWidth;
  return isTower ? cell((200 * siteValue(point, scale) ** 2) / scale, GREY, 0.7) : cell(0, SAND, 0.7);
};

/** Two octaves shape the ground and a third, far finer, scatters grit on it. */
export const roughGround: TerrainElement = (point, scale = 2) =>
  cell((10 * (7 * noise(point, scale) + noise(point, 4 * scale))) / scale + 2 * noise(point, 30 * scale), SAND, 0.7);

/** The height of `octaveGround`. */
export const octaveHeight = (point: Point, scale: number, sink: number): number =>
  (80 * noise(point, scale) + 10 * noise(point, 4 * scale) + noise(point, 16 * scale)) / scale - sink * scale;

/** Three octaves, sunk a little so that the hollows can flood: the ground of the final landscape. */
export const octaveGround = (point: Point, scale = 2, sink = 5): Cell =>
  cell(octaveHeight(point, scale, sink), SAND, 0.7);
