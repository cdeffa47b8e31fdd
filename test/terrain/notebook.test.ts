import { beforeAll, describe, expect, test } from 'vitest';
import * as terrain from '../../src/terrain/index.ts';
import { seededRandom } from '../../src/terrain/seed.ts';
import { expectWithin, notebook } from './notebook.ts';

const { SCENES, ORBIT_LIGHTING } = terrain;

beforeAll(() => terrain.fillSampler(notebook.generators));

test('the seed scatters the same sites', () => {
  expectWithin(terrain.scatterSites(seededRandom(notebook.seed)), notebook.generators, 1e-9);
});

test('the maxima match, also after another terrain has been in the table', () => {
  terrain.fillSampler(notebook.generators.map(() => [0, 0]));
  terrain.fillSampler(notebook.generators);
  expectWithin([terrain.maxDistanceSquared, terrain.maxNoise], [notebook.maxSquaredDistance, notebook.maxNoise], 1e-9);
});

describe.each(Object.keys(notebook.fields))('at scale %s', (scale) => {
  test.each([
    ['V', terrain.siteValue],
    ['N', terrain.noise],
    ['D', terrain.distance],
    ['D2', terrain.distanceSquared],
    ['Dxy', terrain.siteOffset],
    ['G', terrain.nearestSite],
  ])('field %s', (letter, field) => {
    expectWithin(
      notebook.points.map((point) => field(point, Number(scale))),
      notebook.fields[scale][letter],
      1e-9,
    );
  });
});

describe.each(Object.keys(notebook.scenes))('scene %s', (name) => {
  const { atPoints, litTotals } = notebook.scenes[name];

  test('matches at every point', () => {
    const cells = notebook.points.map((point) => SCENES[name](point));
    expectWithin(
      cells.map(({ height }) => height),
      atPoints.map(([height]) => height),
      1e-9,
    );
    expectWithin(
      cells.map(({ colour }) => colour),
      atPoints.map(([, colour]) => colour),
      1,
    );
  });

  test('matches over a whole lit map', () => {
    const { size } = litTotals;
    const map = terrain.makeMap(SCENES[name], { centre: [0, 0], extent: size, resolution: size });
    const channels = [0, 0, 0, 0];
    map.colours.forEach((value, index) => (channels[index % 4] += value));
    const totals = [map.heights.reduce((sum, height) => sum + height, 0), ...channels];
    [litTotals.height, ...litTotals.rgb].forEach((total, index) => expectWithin(totals[index], total, total * 1e-5));
  });
});

test('a row is lit as the notebook lights it', () => {
  const { scene, x, firstY, heights, colours } = notebook.litRow;
  const lit = terrain.lightRow(
    heights.map((_, index) => SCENES[scene]([x, firstY + index])),
    ORBIT_LIGHTING,
  );
  expectWithin(
    lit.map(({ height }) => height),
    heights,
    1e-9,
  );
  expectWithin(
    lit.map(({ colour }) => colour),
    colours,
    1,
  );
});

describe.each(Object.keys(notebook.midpoint))('midpoint displacement with seed "%s"', (seed) => {
  test('gives the same vertices', () => {
    const skyline = terrain.midpointSteps(seededRandom(seed)).at(-1);
    expectWithin(
      skyline.map(([, y]) => y),
      notebook.midpoint[seed],
      1e-9,
    );
    expect(skyline.map(([x]) => x)).toEqual(skyline.map((_, index) => 10 + (index * 620) / 256));
  });

  test('gives them by the method for entries too', () => {
    const skyline = [280, 80, 180];
    terrain.displaceEvenly(skyline, 310, seededRandom(seed));
    expectWithin(skyline, notebook.midpoint[seed], 1e-9);
  });
});
