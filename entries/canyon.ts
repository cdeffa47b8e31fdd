// A flight through red-rock country at dusk.
import { roughly } from '../src/hints.ts';
import {
  cell, drawPanorama, fillSampler, onePassGrid, rawDistanceSquared, rawNoise, scatterSites, siteIndex,
  type Cell, type Point,
} from '../src/terrain/index.ts';

const RIVER = [100, 160, 200];
const SCRUB = [100, 120, 50];

/** The river follows this contour. It is the noise's average on every seed, so there is always a river. */
const RIVER_LINE = roughly(4);
const RIVER_LEVEL = 4;
const MESA_HEIGHT = 64;
const SUN_SLOPE = roughly(0.4, 0.25);
/** Above the highest rock that there can be, which is the mesas' height × π/2 and a ledge. */
const ALTITUDE = 160;

function canyon(point: Point): Cell {
  const fromRiver = rawNoise(point, 0.5) + rawNoise(point, 2) / 5 + rawNoise(point, 8) / 20 - RIVER_LINE;
  // The walls rise on both banks and level off, and the sine wears them into ledges.
  const wall = MESA_HEIGHT * Math.atan(fromRiver ** 2);
  const ground = wall + Math.sin(wall / 4) * 4 - RIVER_LEVEL;
  const bush = siteIndex(point, 8) / 20 - rawDistanceSquared(point, 8) / 50 - ground / 8;

  if (ground < 0) return cell(0, RIVER, 0.9 + ground / 20);
  if (bush > 0) return cell(ground + bush, SCRUB, 0.5 + siteIndex(point, 8) / 200);
  const stratum = Math.sin(ground / 2) * 16 + ground / 2;
  return cell(ground, [256, 100 + stratum, 64 + stratum], 0.8 + rawNoise(point, 50) / 50);
}

a.style.background = 'radial-gradient(at 70% 20%,#ffe 2%,#fc8 3%,#c67 30%,#326)';
fillSampler(scatterSites(Math.random));
const grid = onePassGrid(canyon, SUN_SLOPE);

let travelled = 0;
setInterval(() => {
  travelled += 1;
  drawPanorama(a, c, grid, { x: travelled, y: -travelled, altitude: ALTITUDE, heading: 4.5 });
}, 16);
