// A flight over hills and lakes. The contest's page provides `a`, the canvas, and `c`, its 2D context.
import { roughly } from 'kilogolf/hints';
import {
  cell,
  drawPanorama,
  fillSampler,
  onePassGrid,
  rawNoise,
  scatterSites,
  type Cell,
  type Point,
} from 'kilogolf/terrain';

const WATER = [0, 160, 200];
const GRASS = [100, 160, 50];

// `roughly` lets the optimiser take any nearby number that packs smaller.
const SEA_LEVEL = roughly(70);
const SUN_SLOPE = roughly(0.6, 0.2);
const ALTITUDE = 160;

/** Says what stands at each point of the map: its height, its colour and how bright it is. */
function landscape(point: Point): Cell {
  const height = rawNoise(point, 0.5) * 20 + rawNoise(point, 2) * 4 - SEA_LEVEL;
  return height < 0 ? cell(0, WATER, 1) : cell(height, GRASS, 1);
}

a.style.background = 'linear-gradient(#59e,#fed 30%)';
fillSampler(scatterSites(Math.random));
const grid = onePassGrid(landscape, SUN_SLOPE);

let travelled = 0;
setInterval(() => {
  travelled += 2;
  drawPanorama(a, c, grid, { x: travelled, y: travelled, altitude: ALTITUDE, heading: 0 });
}, 16);
