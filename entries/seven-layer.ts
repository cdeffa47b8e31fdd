// The notebook's landscape, with its exact sampler, shader and shading.
import { drawPanorama, exactGrid, fillSampler, landscape, scatterSites } from '../src/terrain/index.ts';

/** The ground stays under 132 and a cypress adds under 28, whatever the seed. */
const ALTITUDE = 160;

a.style.background = '#e1f0ff';
fillSampler(scatterSites(Math.random));
const grid = exactGrid(landscape);

let travelled = 0;
setInterval(() => {
  travelled += 2;
  // The view sways to either side of the course.
  const heading = Math.sin(travelled / 1024);
  drawPanorama(a, c, grid, { x: travelled, y: travelled, altitude: ALTITUDE, heading });
}, 16);
