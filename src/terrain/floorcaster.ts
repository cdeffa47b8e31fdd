import type { Camera } from './camera.ts';
import { type Colour, SKY } from './colour.ts';
import { mapPosition, type TerrainMap } from './map.ts';

/** RGBA pixels to draw into. An `ImageData` is one. */
export interface Frame {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray;
}

/** A view of a whole map from outside it. */
export interface Orbit {
  /** The direction of view, in radians from the x axis toward the y axis. */
  heading: number;
  /** How steeply the view looks down, in radians, between 0 and π/2. */
  tilt: number;
  /** At 1 the whole map fits the frame. */
  zoom: number;
}

/** A camera in the map's own terms: lengths are in cells, and `horizon` and `focalLength` are in pixels. */
interface Lens extends Camera {
  horizon: number;
  focalLength: number;
}

/** One screen column's path over the map: it moves by (x, y) for each unit of depth. */
interface Ray {
  column: number;
  x: number;
  y: number;
}

/** The part of a ray to draw. */
interface Stretch {
  near: number;
  far: number;
  /** The screen row that drawing climbs from. */
  bottom: number;
  /** Steps lengthen with depth by this share of it, as a cell comes to cover less than a pixel. */
  stepGrowth: number;
  /** The depth at which only sky is left. */
  fogDepth: number;
}

const FLIGHT_HORIZON = 0.25;
const FLIGHT_FOCAL_LENGTH = 0.75;
const FLIGHT_DEPTH = 1000;
const FLIGHT_STEP_GROWTH = 1 / 300;
/** In map widths. */
const ORBIT_DISTANCE = 2;
const ORBIT_FOCAL_LENGTH = 1.2;
/** Where the map's centre sits in the frame, from the top. */
const ORBIT_CENTRE = 0.44;
/** The thickness of the slab that an orbited map stands on, in map widths. */
const SLAB_THICKNESS = 0.015;
const SLAB_SIDES: readonly Colour[] = [
  [88, 70, 56],
  [62, 49, 41],
];
const SHORTEST_STEP = 0.7;

/** Typed arrays follow the machine's byte order, which is little-endian wherever browsers and Node are common. */
const packPixel = (red: number, green: number, blue: number, alpha: number): number =>
  red | (green << 8) | (blue << 16) | (alpha << 24);

const pixelsOf = ({ data }: Frame): Int32Array => new Int32Array(data.buffer, data.byteOffset, data.length / 4);

function rayThrough(frame: Frame, lens: Lens, column: number): Ray {
  const sideways = (column + 0.5 - frame.width / 2) / lens.focalLength;
  const forwardX = Math.cos(lens.heading);
  const forwardY = Math.sin(lens.heading);
  return { column, x: forwardX - sideways * forwardY, y: forwardY + sideways * forwardX };
}

/** Walks a ray from near to far, filling its column upward with each cell that shows above those before it. */
function castRay(pixels: Int32Array, width: number, map: TerrainMap, lens: Lens, ray: Ray, stretch: Stretch): void {
  const { heights, colours, resolution } = map;
  const { x, y, altitude, horizon, focalLength } = lens;
  const { column, x: rayX, y: rayY } = ray;
  const { far, stepGrowth, fogDepth } = stretch;
  const cellsPerUnit = resolution / map.extent;
  let row = stretch.bottom;
  for (let depth = stretch.near; depth < far && row > 0; depth += SHORTEST_STEP + depth * stepGrowth) {
    const index = (((x + rayX * depth) | 0) % resolution) * resolution + (((y + rayY * depth) | 0) % resolution);
    const top = horizon + ((altitude - heights[index] * cellsPerUnit) * focalLength) / depth;
    if (top > row - 1) continue;
    const fog = (depth / fogDepth) * (depth / fogDepth);
    const pixel = packPixel(
      colours[index * 4] * (1 - fog) + SKY[0] * fog,
      colours[index * 4 + 1] * (1 - fog) + SKY[1] * fog,
      colours[index * 4 + 2] * (1 - fog) + SKY[2] * fog,
      colours[index * 4 + 3],
    );
    for (const last = top > 0 ? Math.ceil(top) : 0; row > last;) pixels[--row * width + column] = pixel;
  }
}

/** The explorer's view: a flight over a map that repeats in every direction, fading into the sky. */
export function drawFlight(frame: Frame, map: TerrainMap, camera: Camera): void {
  const cellsPerUnit = map.resolution / map.extent;
  const far = FLIGHT_DEPTH * cellsPerUnit;
  const [x, y] = mapPosition(map, [camera.x, camera.y]);
  // Starting some whole maps along keeps every ray at positive positions, where `%` wraps.
  const margin = Math.ceil((2 * far) / map.resolution) * map.resolution;
  const lens: Lens = {
    x: x + margin,
    y: y + margin,
    altitude: camera.altitude * cellsPerUnit,
    heading: camera.heading,
    horizon: frame.height * FLIGHT_HORIZON,
    focalLength: frame.width * FLIGHT_FOCAL_LENGTH,
  };
  const stretch: Stretch = { near: 1, far, bottom: frame.height, stepGrowth: FLIGHT_STEP_GROWTH, fogDepth: far };
  const pixels = pixelsOf(frame).fill(packPixel(SKY[0], SKY[1], SKY[2], 255));
  for (let column = 0; column < frame.width; column++) {
    castRay(pixels, frame.width, map, lens, rayThrough(frame, lens, column), stretch);
  }
}

/** The depths between which a ray is within the map along one axis. */
function crossing(start: number, step: number, resolution: number): [near: number, far: number] {
  const inset = 1e-6;
  const first = (inset - start) / step;
  const second = (resolution - inset - start) / step;
  return [Math.min(first, second), Math.max(first, second)];
}

/** The orbit view: the whole map as a slab on a transparent ground. */
export function drawOrbit(frame: Frame, map: TerrainMap, { heading, tilt, zoom }: Orbit): void {
  const { resolution } = map;
  const distance = ORBIT_DISTANCE * resolution;
  const focalLength = frame.width * ORBIT_FOCAL_LENGTH * zoom;
  const lens: Lens = {
    x: resolution / 2 - Math.cos(heading) * distance,
    y: resolution / 2 - Math.sin(heading) * distance,
    altitude: Math.tan(tilt) * distance,
    heading,
    horizon: frame.height * ORBIT_CENTRE - Math.tan(tilt) * focalLength,
    focalLength,
  };
  const pixels = pixelsOf(frame).fill(0);
  for (let column = 0; column < frame.width; column++) {
    const ray = rayThrough(frame, lens, column);
    const [nearX, farX] = crossing(lens.x, ray.x, resolution);
    const [nearY, farY] = crossing(lens.y, ray.y, resolution);
    const near = Math.max(nearX, nearY);
    const far = Math.min(farX, farY);
    if (!(near < far)) continue;

    const rowAt = (height: number): number =>
      Math.max(0, Math.min(frame.height, Math.round(lens.horizon + ((lens.altitude - height) * focalLength) / near)));
    const edge = Math.floor(lens.x + ray.x * near) * resolution + Math.floor(lens.y + ray.y * near);
    const bottom = rowAt((map.heights[edge] * resolution) / map.extent);
    const [red, green, blue] = SLAB_SIDES[nearX > nearY ? 0 : 1];
    const side = packPixel(red, green, blue, map.colours[edge * 4 + 3]);
    for (let row = rowAt(-SLAB_THICKNESS * resolution); row > bottom;) pixels[--row * frame.width + column] = side;
    castRay(pixels, frame.width, map, lens, ray, { near, far, bottom, stepGrowth: 0, fogDepth: Infinity });
  }
}
