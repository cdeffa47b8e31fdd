// A flight over a city on a shore. Steer with the pointer or the arrow keys.
import { roughly } from '../src/hints.ts';
import {
  type Camera,
  cell,
  type Cell,
  drawPanorama,
  fillSampler,
  nearestSite,
  onePassGrid,
  PANORAMA_MIDDLE,
  type Point,
  rawNoise,
  scatterSites,
  siteIndex,
  siteOffsetX,
  siteOffsetY,
} from '../src/terrain/index.ts';

const WATER = [0, 160, 200];
const STREET = [200, 200, 200];
const PARK = [100, 200, 0];

const BLOCK_SCALE = 2;
const TOWER_HALF_WIDTH = 16;
/** Land is where the noise passes this. The noise averages π on every seed, so there is always land and sea. */
const SHORE = 3;
const SUN_SLOPE = roughly(0.6, 0.2);
/** Above the tallest tower that there can be, which is 8 + 99 × π/2. */
const ALTITUDE = 164;
const UP_ARROW = 38;

function city(point: Point): Cell {
  // A whole block is land or sea, as its centre is.
  const inland = rawNoise(nearestSite(point, BLOCK_SCALE), 0.5) - SHORE;
  const block = siteIndex(point, BLOCK_SCALE);
  const isTower =
    siteOffsetX(point, BLOCK_SCALE) ** 2 < TOWER_HALF_WIDTH ** 2 &&
    siteOffsetY(point, BLOCK_SCALE) ** 2 < TOWER_HALF_WIDTH ** 2;

  if (inland < 0) return cell(0, WATER, 0.9 + inland / 8 + rawNoise(point, 16) / 100);
  if (isTower) {
    const isWindow = point[0] & point[1] & 1;
    const height = 8 + block * Math.atan((inland * block) / 200);
    return cell(height, [256, 200 + block / 2, 160 + block], isWindow ? 0.6 : 0.9);
  }
  return block % 4 ? cell(0, STREET, 0.6) : cell(rawNoise(point, 16), PARK, 0.6);
}

a.style.background = 'linear-gradient(#59e,#fed 30%)';
fillSampler(scatterSites(Math.random));
const grid = onePassGrid(city, SUN_SLOPE);

const camera: Camera = { x: 0, y: 0, altitude: ALTITUDE, heading: 0 };
let steering = 0.1;
onpointermove = (event): void => {
  steering = event.x / innerWidth - 0.5;
};
onkeydown = (event): void => {
  // The left and right arrows have the codes on either side of the up arrow's.
  steering = ((event.keyCode - UP_ARROW) % 2) / 4;
};
setInterval(() => {
  camera.heading += steering / 16;
  camera.x += Math.cos(camera.heading + PANORAMA_MIDDLE) * 2;
  camera.y += Math.sin(camera.heading + PANORAMA_MIDDLE) * 2;
  drawPanorama(a, c, grid, camera);
}, 16);
