import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { packageRoot } from '../../src/base/package.ts';
import { Browsers, buildProgram, findEntries, loadProgram } from '../../src/index.ts';

const fixtures = join(packageRoot, 'test/fixtures');
// The two terrain programs are slow to run, and the shipped entries stand in for them.
const paths = [
  ...['midpoint', 'raytracer', 'snake', 'fireworks', 'maze', 'lsystem'].map((name) => join('readable', name)),
  ...readdirSync(join(fixtures, 'ordinary')).map((file) => join('ordinary', file)),
];
const browsers = new Browsers();
afterAll(() => browsers.close());

test.each(paths)("%s keeps its pixels with the optimiser's first candidate", async (path) => {
  const check = { seeds: [1], frames: [0, 30, 150], width: 320, height: 200 };
  const [entry] = await findEntries([join(fixtures, path)], { effort: 'quick', recipe: false, check });
  const { report } = await buildProgram(await loadProgram(entry), entry.settings, { browsers });
  expect(report).toMatchObject({ pixels: 'same', thrownOut: [], rewriteFaults: [], problems: [], maker: 'kilogolf' });
});
