import { afterEach, describe, expect, test, vi } from 'vitest';
import { seededRandom } from '../../src/terrain/seed.ts';

/** A seed takes some seconds for each entry. After changing an entry, try more: `ENTRY_SEEDS=10`. */
const SEEDS = Array.from({ length: Number(process.env.ENTRY_SEEDS ?? 1) }, (_, index) => `seed ${index}`);
const FRAMES_IN_A_MINUTE = 3750;

const seen = vi.hoisted(() => ({}));
vi.mock('../../src/terrain/panorama.ts', async (original) => ({
  ...(await original()),
  drawPanorama: (_canvas, _context, grid, camera) => Object.assign(seen, { grid, camera }),
}));

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

/** Runs an entry's source up to its first frame, and returns what draws a frame. */
async function start(name, seed) {
  let drawFrame;
  const shim = { a: { style: {} }, c: {}, innerWidth: 1000, onpointermove: null, onkeydown: null };
  for (const [key, value] of Object.entries(shim)) vi.stubGlobal(key, value);
  vi.stubGlobal('setInterval', (callback) => (drawFrame = callback));
  vi.spyOn(Math, 'random').mockImplementation(seededRandom(seed));
  vi.resetModules();
  await import(`../../entries/${name}.ts`);
  return drawFrame;
}

const isWater = ({ height, colour: [red, , blue] }) => height === 0 && blue > red;

describe.each(['island', 'city', 'canyon', 'seven-layer'])('%s', (name) => {
  test.each(SEEDS)('has land and water, and a minute of flight clears the ground, with %s', async (seed) => {
    const drawFrame = await start(name, seed);
    let leastClearance = Infinity;
    for (let frame = 0; frame < FRAMES_IN_A_MINUTE; frame++) {
      drawFrame();
      const { x, y, altitude } = seen.camera;
      leastClearance = Math.min(leastClearance, altitude - seen.grid[x & 1023][y & 1023].height);
    }
    const waterShare = seen.grid.reduce((count, row) => count + row.filter(isWater).length, 0) / 1024 ** 2;
    expect(leastClearance).toBeGreaterThan(0);
    expect(waterShare).toBeGreaterThan(0.03);
    expect(waterShare).toBeLessThan(0.75);
  });
});

test('the city is steered by the pointer and by the arrow keys', async () => {
  const drawFrame = await start('city', SEEDS[0]);
  drawFrame();
  const turnAfter = (handler, event) => {
    const before = seen.camera.heading;
    handler(event);
    drawFrame();
    return Math.sign(seen.camera.heading - before);
  };
  expect([100, 500, 900].map((x) => turnAfter(onpointermove, { x }))).toEqual([-1, 0, 1]);
  expect([37, 38, 39].map((keyCode) => turnAfter(onkeydown, { keyCode }))).toEqual([-1, 0, 1]);
});
