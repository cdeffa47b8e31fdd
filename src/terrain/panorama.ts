import type { Camera } from './camera.ts';
import { type Grid, GRID_SIZE } from './grid.ts';

const WIDTH = 512;
const HEIGHT = 256;
const HORIZON = 50;
const FOCAL_LENGTH = 400;
const NEAREST = 50;
const VIEW_DISTANCE = 1024;
/** Steps lengthen with distance, which halves a frame's time. */
const STEP_GROWTH = 1.007;
const OPAQUE = 256;
/** Makes the ground fade out just short of the view distance. */
const FOG_SPREAD = 4000;

/** How far the middle of a panorama lies to the right of its camera's heading, in radians. */
export const PANORAMA_MIDDLE = 0.6;

/**
 * Floorcasting for entries, in far fewer bytes than `drawFlight`. Columns are equal angles apart, starting with the
 * camera's heading at the left edge. Fog is transparency, so the canvas's CSS background is both sky and haze.
 */
export function drawPanorama(
  canvas: HTMLCanvasElement,
  context: CanvasRenderingContext2D,
  grid: Grid,
  camera: Camera,
): void {
  canvas.width = WIDTH;
  canvas.height = HEIGHT;
  const image = new ImageData(WIDTH, HEIGHT);
  for (let column = 0; column < WIDTH; column++) {
    const rayX = Math.cos(camera.heading + column / FOCAL_LENGTH);
    const rayY = Math.sin(camera.heading + column / FOCAL_LENGTH);
    let row = HEIGHT;
    for (let depth = NEAREST; depth < VIEW_DISTANCE; depth *= STEP_GROWTH) {
      const ground = grid[(camera.x + rayX * depth) & (GRID_SIZE - 1)][(camera.y + rayY * depth) & (GRID_SIZE - 1)];
      while (row > HORIZON + ((camera.altitude - ground.height) * FOCAL_LENGTH) / depth && row) {
        row--;
        // `data.set` with a spread colour is a little shorter, but takes four times as long.
        for (let channel = 0; channel < 4; channel++) {
          image.data[(row * WIDTH + column) * 4 + channel] =
            channel < 3 ? ground.colour[channel] : OPAQUE - (depth * depth) / FOG_SPREAD;
        }
      }
    }
  }
  context.putImageData(image, 0, 0);
}
