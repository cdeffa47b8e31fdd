import { beforeAll, describe, expect, test } from 'vitest';
import * as terrain from '../../src/terrain/index.ts';
import { notebook } from './notebook.ts';

const { cell, makeMap, GREY, ORBIT_LIGHTING, SKY } = terrain;
const square = (extent, resolution = extent, centre = [0, 0]) => ({ centre, extent, resolution });
const reds = ({ colours }) => [...colours].filter((_, index) => index % 4 === 0);

beforeAll(() => terrain.fillSampler(notebook.generators));

test('interpolation agrees with the table on its cells and is linear between them', () => {
  const { interpolate, noise } = terrain;
  expect(interpolate(noise, [-40, 12], 1 / 4)).toBe(noise([-10, 3]));
  expect(interpolate(noise, [-39, 12], 1 / 4)).toBeCloseTo(0.75 * noise([-10, 3]) + 0.25 * noise([-9, 3]), 12);
  expect(interpolate(noise, [0, 511.5])).toBeCloseTo((noise([0, 511]) + noise([0, 0])) / 2, 12);
});

test('square towers cover a fair part of their map', () => {
  const { heights } = makeMap(terrain.squareTowers, square(256));
  expect(heights.filter((height) => height > 0).length / heights.length).toBeCloseTo(0.25, 1);
});

test('combinators keep the first on a tie, and nothing changes nothing', () => {
  const [first, second] = [cell(1, terrain.SAND), cell(1, terrain.BLUE)];
  expect(terrain.highest(first, second)).toBe(first);
  expect(terrain.stack(first, terrain.NOTHING)).toEqual(first);
  expect(terrain.layers(0, second, first)).toEqual(first);
  expect(terrain.layers(-5, undefined, first).height).toBe(-4);
  expect(terrain.cycle(-0.1)).toBe(GREY);
});

test.each(Object.keys(terrain.ALL_LAYERS))('the landscape loses its %s when they are switched off', (layer) => {
  const none = Object.fromEntries(Object.keys(terrain.ALL_LAYERS).map((name) => [name, false]));
  const heightsWith = (layers) => makeMap((point) => terrain.landscape(point, layers), square(1024, 200)).heights;
  const bare = heightsWith(none);
  const covered = heightsWith({ ...none, [layer]: true });
  expect(covered.some((height, index) => height > bare[index])).toBe(true);
  expect(covered.some((height, index) => height < bare[index])).toBe(false);
});

describe('maps', () => {
  const wall = ([, y]) => cell(y >= 0 && y < 2 ? 10 : 0, GREY);
  const shadowLength = (area, lighting) => {
    const row = reds(makeMap(wall, area, { ...ORBIT_LIGHTING, ...lighting })).slice(0, area.resolution);
    return (row.filter((red) => red < row[0]).length * area.extent) / area.resolution;
  };

  test('cover the area asked for', () => {
    const map = makeMap(([x, y]) => cell(x * 1000 + y, GREY), square(8, 4, [10, 20]));
    expect([...map.heights].slice(0, 5)).toEqual([6016, 6018, 6020, 6022, 8016]);
    expect(terrain.heightAt(map, [8.5 - 16, 22.5 + 8])).toBe(8022);
  });

  test('are lit alike at any resolution', () => {
    const slope = ([, y]) => cell(50 + y / 2, GREY);
    expect(reds(makeMap(slope, square(64, 16)))[8]).toBe(reds(makeMap(slope, square(64, 128)))[64]);
    expect(Math.abs(shadowLength(square(64, 32)) - shadowLength(square(64, 256)))).toBeLessThanOrEqual(2);
  });

  test('take the sun, the shadow and the ambient light as parameters', () => {
    expect(shadowLength(square(128), { elevation: Math.atan(10 / 30.5) })).toBe(31);
    expect(shadowLength(square(128), { shadowLight: 1 })).toBe(2);
    expect(reds(makeMap(() => cell(0, GREY), square(1), { ...ORBIT_LIGHTING, ambient: 2 }))).toEqual([255]);
  });

  test('can be put together from rows', () => {
    const map = terrain.emptyMap(square(16));
    for (const first of [8, 0]) {
      terrain.placeRows(map, terrain.makeRows(terrain.peaks, map, ORBIT_LIGHTING, first, 8), first);
    }
    expect(map).toEqual(makeMap(terrain.peaks, square(16)));
  });

  test.each([square(8, 0), square(8, 2.5), square(0, 8), square(8, 8, [NaN, 0])])('refuse the area %j', (area) => {
    expect(() => makeMap(terrain.peaks, area)).toThrow(RangeError);
  });
});

describe('floorcasting', () => {
  const RED = [255, 0, 0];
  const tower = ([x, y]) => (Math.abs(x - 30) < 4 && Math.abs(y) < 4 ? cell(20, RED) : cell(0, [0, 255, 0]));
  const UNLIT = { elevation: 0, shadowLight: 0, ambient: 1 };

  function draw(drawView, resolution, view) {
    const frame = { width: 100, height: 60, data: new Uint8ClampedArray(100 * 60 * 4) };
    drawView(frame, makeMap(tower, square(200, resolution), UNLIT), view);
    const at = (x, y) => [...frame.data.subarray((y * 100 + x) * 4, (y * 100 + x + 1) * 4)];
    const towerRows = (x) => [...Array(60).keys()].filter((y) => at(x, y)[0] > 250 && at(x, y)[1] < 20);
    return { at, towerRows, data: frame.data };
  }

  test.each([200, 400])('a flight shows a tower where perspective puts it, at resolution %i', (resolution) => {
    const { at, towerRows } = draw(terrain.drawFlight, resolution, { x: -48, y: 0, altitude: 10, heading: 0 });
    // The tower is 75 away, as is the focal length, so a unit is a pixel about the horizon in row 15.
    expect(Math.abs(towerRows(50)[0] - 5)).toBeLessThanOrEqual(1);
    expect(Math.abs(towerRows(50).at(-1) - 24)).toBeLessThanOrEqual(1);
    expect(at(0, 0)).toEqual([...SKY, 255]);
    expect(at(10, 16)[2]).toBeGreaterThan(at(10, 59)[2] + 50);
  });

  test('a flight sees the same from one map further on', () => {
    const from = (x, y) => draw(terrain.drawFlight, 200, { x, y, altitude: 30, heading: 4 }).data;
    expect(from(-550, 250)).toEqual(from(50, 50));
  });

  test('an orbit fits the map in the frame, and turns and zooms', () => {
    const from = (heading, zoom) => draw(terrain.drawOrbit, 200, { heading, tilt: 0.4, zoom });
    const { at, towerRows } = from(0, 1);
    expect([at(0, 30), at(99, 30), at(50, 0), at(50, 59)].map((pixel) => pixel[3])).toEqual([0, 0, 0, 0]);
    expect(from(Math.PI, 1).towerRows(50)[0]).toBeGreaterThan(towerRows(50)[0]);
    expect(from(0, 2).towerRows(50).length).toBeGreaterThan(1.5 * towerRows(50).length);
  });
});

describe('grids for entries', () => {
  const ridge = ([, y]) => cell(y === 100 ? 10 : 0, [100, 100, 100]);

  test('the exact one is lit as a map is', () => {
    const row = Array.from({ length: terrain.GRID_SIZE }, (_, y) => ridge([5, y]));
    expect(terrain.exactGrid(ridge)[5]).toEqual(terrain.lightRow(row, terrain.FLIGHT_LIGHTING));
  });

  test('the one-pass one brightens a rise and casts its shadow', () => {
    const lit = terrain.onePassGrid(ridge, 2.5)[5].slice(99, 106);
    expect(lit.map(({ colour }) => colour[0])).toEqual([90, 126, 50, 50, 50, 90, 90]);
  });
});

describe('midpoint displacement', () => {
  test('takes any start vertices, roughness and depth', () => {
    const steps = terrain.midpointSteps(() => 1, {
      start: [
        [0, 0],
        [8, 0],
        [10, 4],
      ],
      roughness: 0.5,
      depth: 1,
    });
    expect(steps.at(-1)).toEqual([
      [0, 0],
      [4, 2],
      [8, 0],
      [9, 2.5],
      [10, 4],
    ]);
  });

  test.each([{ depth: -1 }, { depth: 1.5 }, { depth: 99 }, { start: [[0, 0]] }])('refuses %j', (options) => {
    expect(() => terrain.midpointSteps(Math.random, options)).toThrow(RangeError);
  });

  test('floods the lowest 30%', () => {
    expect(terrain.waterLevel([200, 300, 100])).toBeCloseTo(240);
  });
});
