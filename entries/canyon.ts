// A flight over red-rock country at dusk.
import { roughly } from '../src/hints.ts';
import {
  cell,
  type Cell,
  drawPanorama,
  fillSampler,
  onePassGrid,
  type Point,
  rawDistanceSquared,
  rawNoise,
  scatterSites,
  siteIndex,
} from '../src/terrain/index.ts';

const RIVER = [160, 200, 256];
const SCRUB = [100, 100, 50];

/** The river follows this contour, which is near the average on every seed, so there is always a river. */
const RIVER_LINE = 3.5;
const RIVER_LEVEL = 2;
const MESA_HEIGHT = roughly(50, 0.1);
const SUN_SLOPE = roughly(0.5, 0.2);
/** Above the highest rock that there can be, which is `MESA_HEIGHT` × π/2 and a ledge. */
const ALTITUDE = roughly(160, 0.1);
/** Almost into the sun, which shines toward rising y. */
const HEADING = 5;

function canyon(point: Point): Cell {
  const fromRiver = rawNoise(point, 0.5) + rawNoise(point, 2) / 8 + rawNoise(point, 8) / 32 - RIVER_LINE;
  // Both banks rise and level off, and the sine wears them into ledges.
  const wall = MESA_HEIGHT * Math.atan(fromRiver ** 4);
  const ground = wall + Math.sin(wall / 4) * 4 - RIVER_LEVEL;
  const bush = siteIndex(point, 8) / 16 - rawDistanceSquared(point, 8) / 100 - ground / 4;

  if (ground < 0) return cell(0, RIVER, 0.5 - ground / 8);
  if (bush > 0) return cell(ground + bush, SCRUB, 0.5 + siteIndex(point, 8) / 100);
  const stratum = Math.sin(ground / 2) * 16 + ground / 2;
  return cell(ground, [256, 100 + stratum, 50 + stratum], 0.9 + rawNoise(point, 50) / 50);
}

a.style.background = 'radial-gradient(circle at 16% 16%,#ffe 2%,#fc8 3%,#d77 30%,#436)';
fillSampler(scatterSites(Math.random));
const grid = onePassGrid(canyon, SUN_SLOPE);

let travelled = 0;
setInterval(() => {
  travelled++;
  drawPanorama(a, c, grid, { x: travelled, y: -travelled * 0.9, altitude: ALTITUDE, heading: HEADING });
}, 16);
