import { BLUE, GREEN, GREY, SAND } from '../colour.ts';
import { distance, distanceSquared, noise, siteValue } from '../fields.ts';
import { cell, type Shader } from '../shader.ts';

/** Water is flat. Two octaves of noise in its colour suggest the depth. */
export const water: Shader = (point) => cell(0, BLUE, 0.1 + noise(point) / 4 + noise(point, 4) / 8);

/** A lawn is a film of uneven green, just thick enough to cover what it lies on. */
export const shortGrass: Shader = (point) => cell(0.1, GREEN, 0.3 + noise(point) / 8);

/** Tiny cells of different heights stand up as tufts. */
export const tallGrass: Shader = (point) => {
  const height = 2 * siteValue(point, 5) + siteValue(point, 20) - distanceSquared(point, 20);
  return cell(height, GREEN, 0.3 + siteValue(point, 3) / 15);
};

/** Each small dome gets a grey of its own, flecked by still smaller cells. */
export const pebbles: Shader = (point) => {
  const size = siteValue(point, 5);
  return cell(3 + 3 * size - 20 * distanceSquared(point, 5), GREY, 0.3 + size / 8 + siteValue(point, 20) / 10);
};

/** The ripples in this sand are a tenth of a unit high, and only the light shows them. */
export const fineSand: Shader = (point) => cell(noise(point, 2) / 10 + noise(point, 10) / 20, SAND);

/** Darkened and broken into clods, the colour of sand serves for soil. */
export const soil: Shader = (point) => cell(noise(point, 2) / 4, SAND, 0.2 - siteValue(point, 8) / 20);

/** Snow lies in gentle drifts, with a crust of barely different plates. */
export const snow: Shader = (point) => cell(noise(point), GREY, 1 - siteValue(point, 2) / 15);

/** Leafy crowns, each with its own height and tint, close over the ground. */
export const treeCanopy: Shader = (point) => {
  const vigour = siteValue(point, 4);
  return cell(5 + 7 * vigour + 4 * noise(point, 30) - 25 * distanceSquared(point, 4), GREEN, 0.15 + vigour / 10);
};

/** Young firs crowd together, tinted a few at a time. */
export const firStand: Shader = (point) =>
  cell(15 + 15 * siteValue(point, 4) - 70 * distance(point, 4), GREEN, 0.1 + siteValue(point, 2) / 10);
