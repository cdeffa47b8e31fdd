import { cycle, SAND } from '../colour.ts';
import { nearestSite, siteValue } from '../fields.ts';
import { cell, type Shader } from '../shader.ts';

/** Large Voronoi cells divide the land into zones, but their borders are ruler-straight. */
export const zones: Shader = (point) => cell(0, cycle(siteValue(point, 1 / 2)));

/** The same cells, eight times smaller, are the mosaic that will break those borders up. */
export const fineZones: Shader = (point) => cell(0, cycle(siteValue(point, 4)));

/** Each small cell joins the zone that its own site lies in, so the borders turn ragged. */
export const indirection: Shader = (point) => cell(0, cycle(siteValue(nearestSite(point, 4), 1 / 2)));

/** The dark slivers are all the ground that changed sides. */
export const indirectionDifference: Shader = (point) => {
  const zone = siteValue(point, 1 / 2);
  return zone === siteValue(nearestSite(point, 4), 1 / 2) ? cell(0, cycle(zone)) : cell(0, SAND, 0.5);
};

/** A coarser mosaic moves whole provinces across the border. */
export const coarseIndirection: Shader = (point) => cell(0, cycle(siteValue(nearestSite(point), 1 / 2)));

/** Two hops, fine and then coarse, give bays that have inlets of their own. */
export const doubleIndirection: Shader = (point) =>
  cell(0, cycle(siteValue(nearestSite(nearestSite(point, 5), 2), 1 / 2)));
