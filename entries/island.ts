// A flight over wooded islands.
import { roughly } from '../src/hints.ts';
import {
  cell,
  type Cell,
  drawPanorama,
  fillSampler,
  nearestSite,
  onePassGrid,
  type Point,
  rawDistanceSquared,
  rawNoise,
  scatterSites,
  siteIndex,
} from '../src/terrain/index.ts';

const WATER = [0, 160, 200];
const BEACH = [256, 240, 200];
const MEADOW = [160, 200, 50];
const NEEDLES = [50, 160, 100];

/** The noise averages π on every seed, and this is close to the hills' average, so there is always land and sea. */
const SEA_LEVEL = roughly(70);
const TREE_SCALE = 4;
const FIR_LINE = roughly(40, 0.25);
const SUN_SLOPE = roughly(0.6, 0.2);
/** The height of the flight over the broad hills. It is more than the finer octaves and a tree can add to them. */
const CLEARANCE = roughly(50, 0.1);

const broadHills = (point: Point): number => rawNoise(point, 0.5) * 20;
const hills = (point: Point): number => broadHills(point) + rawNoise(point, 2) * 4 + rawNoise(point, 8) / 4 - SEA_LEVEL;

function island(point: Point): Cell {
  const ground = hills(point);
  // Trees are decided at their trunk, so that none is cut in half by a shore or the edge of a wood.
  const trunk = nearestSite(point, TREE_SCALE);
  const atTrunk = hills(trunk);
  const vigour = siteIndex(point, TREE_SCALE);
  const isFir = atTrunk > FIR_LINE;
  const crown = isFir
    ? 8 + vigour / 4 - rawDistanceSquared(point, TREE_SCALE) ** 0.5
    : 4 + vigour / 16 + rawNoise(point, 50) / 2 - rawDistanceSquared(point, TREE_SCALE) / 100;

  if (ground < 0) return cell(0, WATER, 0.9 + ground / 100 + rawNoise(point, 8) / 100);
  if (crown > 0 && atTrunk > 8 && siteIndex(trunk, 1) < 60) {
    return cell(ground + crown, isFir ? NEEDLES : [100 + siteIndex(trunk, 2), 200, 0], 0.4 + vigour / 256);
  }
  if (ground > rawNoise(point, 8) * 2) return cell(ground, MEADOW, 0.6 + rawNoise(point, 2) / 50);
  return cell(ground, BEACH, 1);
}

a.style.background = 'linear-gradient(#59e,#fed 30%)';
fillSampler(scatterSites(Math.random));
const grid = onePassGrid(island, SUN_SLOPE);

let travelled = 0;
setInterval(() => {
  travelled += 2;
  const altitude = broadHills([travelled, travelled]) + CLEARANCE;
  // The view sways to either side of the course.
  const heading = Math.sin(travelled / 1024);
  drawPanorama(a, c, grid, { x: travelled, y: travelled, altitude, heading });
}, 16);
