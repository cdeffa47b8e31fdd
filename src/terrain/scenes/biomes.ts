import { BLUE, blue, GREEN, GREY, SAND } from '../colour.ts';
import { distanceSquared, nearestSite, noise, siteValue } from '../fields.ts';
import type { Point } from '../sampler.ts';
import { cell, highest, layers, NOTHING, patches, ramp, scaleHeight, sea, type Shader, stack } from '../shader.ts';
import { octaves } from './basics.ts';
import { fir, rock } from './elements.ts';
import { fineSand, pebbles, tallGrass, treeCanopy, water } from './surfaces.ts';

/** One element at full size is already a forest. */
export const firForest: Shader = (point) => fir(point, 1);

/** Rocks of three sizes compete for every point, and the tallest wins. */
export const boulders: Shader = (point) => highest(rock(point, 2), rock(point, 4), rock(point, 12));

/** Noise read at each trunk decides which trees exist, so no crown is cut in half at a grove's edge. */
export const hardwoodGroves: Shader = (point) => {
  const vigour = siteValue(point, 4);
  const crown = 5 + 7 * vigour + 5 * noise(point, 50) - 25 * distanceSquared(point, 4);
  const height = ramp(noise(nearestSite(point, 4), 2)) > 0 ? ramp(noise(point, 1.4)) ** 0.3 * crown : 0;
  return height > 0 ? cell(height, GREEN, 0.1 + vigour / 6) : cell(height, SAND);
};

/** Shallow bowls meet in the sharp crests of a sand sea. */
export const dunes: Shader = (point) => cell(20 * distanceSquared(point), SAND);

/** Only the summits stay dry, and the drowned slopes brighten the water above them. */
export const islands: Shader = (point) => {
  const { height } = octaves(point);
  const shallows = (height / 70) ** 2 * (0.32 + noise(point) / 2 + noise(point, 4) / 4);
  return highest(cell(0, BLUE, shallows), cell(height - 70, SAND));
};

/** Dunes on top of broad hills, painted blue, become a heavy sea. */
export const swell: Shader = (point) => {
  const height = 100 * noise(point, 1 / 2) + 15 * distanceSquared(point);
  return cell(height, BLUE, 0.2 + noise(point) / 8 + noise(point, 4) / 8);
};

/** Sand fills the gaps between the pebbles. */
export const rockyGround: Shader = (point) => highest(fineSand(point), pebbles(point));

/** A fourth power keeps most blocks low and lets a few tower over them. */
export const city: Shader = (point) => cell(100 * siteValue(point) ** 4 + 20 * siteValue(point, 1.2) - 10, GREY, 0.7);

/** A pavement one unit thick, stretched upward, becomes a field of basalt columns. */
export const blocks: Shader = (point) => scaleHeight(cell(siteValue(point, 3), SAND), 15);

/** Broad hills under grass, ready to be flooded. */
export const greenHills: Shader = (point) => cell(150 * noise(point, 1 / 2) + 20 * noise(point, 2), GREEN, 0.5);

/** Everything up to a chosen level turns into flat water. */
export const lake: Shader = (point) => sea(greenHills(point), 80, BLUE);

/** The same flood looks deeper in a darker blue. */
export const darkLake: Shader = (point) => sea(greenHills(point), 80, blue(0.8));

/** Half of the zones keep their trees, and the rest lie under snow. */
export const patchyCanopy: Shader = (point) => patches(point, treeCanopy(point), 2, 0.5);

/** A thin green disc floats on the water round each of many tiny sites. */
export const lilyPond: Shader = (point) =>
  stack(water(point), distanceSquared(point, 15) < 0.1 ? cell(0.01, GREEN, 0.3) : NOTHING);

const meadowHeight = (point: Point): number => 8 * (10 * noise(point, 1 / 2) + noise(point, 3) / 2 - 3);

/** Altitude chooses between beach, meadow and wood, with indirection to fray the lines between them. */
export const grassland: Shader = (point) => {
  const altitude = meadowHeight(nearestSite(point, 6));
  const open = altitude > 5 ? highest(tallGrass(point), fineSand(point)) : fineSand(point);
  return layers(meadowHeight(point), water(point), altitude > 15 ? treeCanopy(point) : open);
};
