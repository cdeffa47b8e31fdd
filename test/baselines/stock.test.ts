import { expect, test } from 'vitest';
import { utf8Text } from '../../src/base/bytes.ts';
import { minify } from '../../src/baselines/minify.ts';
import { stockCandidates } from '../../src/baselines/stock.ts';
import { unpackPage } from '../../src/compress/deflate/unpack.ts';
import { findEntries, loadProgram } from '../../src/index.ts';
import { unpack } from '../../src/load/unpack.ts';
import { makeProject } from '../support/project.ts';

const BARS = Array.from({ length: 14 }, (_, bar) => `c.fillRect(${bar * 7},Math.random()*${bar + 20},5,9);`).join('');
const PAGE = `const c=document.body.appendChild(document.createElement('canvas')).getContext('2d');${BARS}`;

async function stockOf(source, contest, packer = 'auto') {
  const { cwd } = makeProject({ 'demo.ts': source });
  const [entry] = await findEntries(['demo.ts'], { cwd, contest, packer, effort: 'quick' });
  const program = await loadProgram(entry);
  const minified = await minify(program, entry.settings);
  return { minified, files: (await stockCandidates(program, minified, entry.settings)).map(({ file }) => file) };
}

test("an intro has zopfli's page beside RegPack's, unless a dictionary was asked for", async () => {
  const { minified, files } = await stockOf(PAGE, 'intro');
  expect(files.map(unpackPage)).toEqual([undefined, undefined, { text: minified, markup: '' }]);
  expect((await stockOf(PAGE, 'intro', 'dictionary')).files).toEqual(files.slice(0, 2));
});

test('a page that must be text has RegPack inside it', async () => {
  const { files } = await stockOf(PAGE, 'html');
  expect(files).toHaveLength(2);
  expect(utf8Text(files[1])).toMatch(/^<body.*for\(.*eval\(/s);
});

test("WebGL's constants become numbers, and its methods keep their names", async () => {
  const { files } = await stockOf('g.enable(g.DEPTH_TEST);g.clear(g.COLOR_BUFFER_BIT);', 'js1k-webgl');
  const code = utf8Text(files[1]);
  expect(unpack(code) ?? code).toBe('g.enable(2929),g.clear(16384);');
});

test('a dweet has terser alone', async () => {
  const { files } = await stockOf('export default (time: number) => { x.fillRect(time, 9, 9, 9); };', 'dwitter');
  expect(files.map(utf8Text)).toEqual([expect.stringContaining('x.fillRect(')]);
});
