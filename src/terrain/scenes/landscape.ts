import { GREEN, SAND } from '../colour.ts';
import { distanceSquared, nearestSite, noise, siteValue } from '../fields.ts';
import type { Point } from '../sampler.ts';
import { cell, type Cell, higher, raise, ramp } from '../shader.ts';
import { bush, cypress, octaveHeight, rock } from './elements.ts';
import { shortGrass, water } from './surfaces.ts';

export type LayerSwitches = Readonly<Record<keyof typeof ALL_LAYERS, boolean>>;

export const ALL_LAYERS = {
  slopeRocks: true,
  grass: true,
  bushes: true,
  hardwood: true,
  cypresses: true,
  shoreRocks: true,
  lilies: true,
};

const groundHeight = (point: Point): number => octaveHeight(point, 1 / 2, 100);

/** Trees shrink toward the edge of their wood. */
function woodland(point: Point): Cell {
  const crown = 7 + 7 * siteValue(point, 4) + 3 * noise(point, 50) - 25 * distanceSquared(point, 4);
  return cell(crown * ramp(noise(point, 1)) ** 0.3, GREEN, 0.15 + siteValue(point, 4) / 8);
}

/** Everything at once: seven layers, each with its own rule for where it lives, on one ground beside one sea. */
export function landscape(point: Point, show: LayerSwitches = ALL_LAYERS): Cell {
  const trunk = nearestSite(point, 4);
  const tuft = nearestSite(point, 16);
  const ground = groundHeight(point);
  const atTrunk = groundHeight(trunk);
  const atTuft = groundHeight(tuft);

  let cover = cell(0, SAND, 0.7);
  if (show.slopeRocks && atTuft > 30 && Math.abs(ground - atTrunk) > 4) cover = higher(cover, rock(point, 20));
  if (show.grass && atTuft > 1) cover = higher(cover, shortGrass(point));
  if (show.bushes && atTuft > -1 && atTuft < 20 && siteValue(tuft, 2) > 0.4) cover = higher(cover, bush(point, 16));
  if (show.hardwood && atTrunk > 2 && atTrunk < 80 && noise(trunk, 1) > 0.3) cover = higher(cover, woodland(point));
  if (show.cypresses && atTuft > 70 && atTuft < 90 && siteValue(trunk, 2) > 0.8) {
    cover = higher(cover, cypress(point, 4));
  }
  if (show.shoreRocks && atTuft > -2 && atTuft < 5 && siteValue(nearestSite(point, 10), 2) > 0.9) {
    cover = higher(cover, rock(point, 10));
  }

  const hasLily =
    show.lilies && atTuft > -5 && atTuft < 0 && siteValue(tuft, 2) > 0.8 && distanceSquared(point, 15) < 0.1;
  return higher(hasLily ? cell(0.01, GREEN, 0.3) : water(point), raise(cover, ground));
}
