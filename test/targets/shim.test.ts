import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { contests } from '../../src/targets/shim/contests.ts';
import { playerPage } from '../../src/targets/shim/page.ts';
import { launchBrowser } from '../../src/verify/browser.ts';

const folder = mkdtempSync(join(tmpdir(), 'kilogolf shim é'));
let browser, page;

beforeAll(async () => {
  browser = await launchBrowser('chromium');
  page = await browser.newPage({ viewport: { width: 400, height: 300 } });
});
afterAll(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Opens an entry's page from disk, and returns the frame that the entry runs in. */
async function open(contest, code, name = 'demo') {
  const file = join(folder, 'page.html');
  writeFileSync(file, playerPage(contests[contest], name, code));
  await page.goto(pathToFileURL(file).href);
  const frame = page.frames().at(-1);
  await frame.waitForFunction('window.b');
  return frame;
}

const CLASSES = {
  canvas: 'HTMLCanvasElement',
  body: 'HTMLBodyElement',
  context2d: 'CanvasRenderingContext2D',
  webgl: 'WebGLRenderingContext',
  document: 'HTMLDocument',
  locked: 'HTMLDocument',
};

test.each(Object.keys(contests))('the %s page gives a sloppy script its globals', async (name) => {
  const { globals } = contests[name];
  const frame = await open(name, 'var declared = 1; with (Math) implicit = typeof code + typeof canvas');
  expect(await frame.evaluate('declared + implicit')).toBe('1undefinedundefined');
  for (const [global, value] of Object.entries(globals)) {
    expect(await frame.evaluate(`${global}.constructor.name`)).toEqual(CLASSES[value] ?? expect.any(String));
  }
});

const CANVAS_BOX = `(({ x, y, width, height }) => [x, y, width, height])(document.querySelector('canvas').getBoundingClientRect())`;

test.each([
  ['js1k', '', [0, 0, 400, 250]],
  ['js1k', 'a.width = 20', [0, 0, 400, 250]],
  ['js1k', 'b.style = "color:red"', [8, 8, 400, 250]],
  ['js1k-classic', '', [8, 8, 300, 150]],
  ['js1k-classic', 'document.getElementById("c").width = 20', [8, 8, 20, 150]],
  ['js1024', '', [0, 0, 400, 300]],
  ['js1024', 'b.innerHTML = "<canvas>"', [8, 8, 300, 150]],
])('%s places the canvas as its site does after `%s`', async (contest, code, box) => {
  expect(await (await open(contest, code)).evaluate(CANVAS_BOX)).toEqual(box);
});

test.each([
  ['js1k', true],
  ['js1k-classic', true],
  ['js1024', false],
])('whether a %s entry hears `load` is %s', async (contest, hears) => {
  const frame = await open(contest, 'heard = false; addEventListener("load", () => (heard = true))');
  expect(await frame.evaluate('heard')).toBe(hears);
});

test.each([
  ['js1k', 'error'],
  ['js1k-webgl', 'error'],
  ['js1k-classic', 'load'],
  ['js1024', 'load'],
])('in %s a data: image loads, and a blob: image ends in %s', async (contest, outcome) => {
  const frame = await open(
    contest,
    `svg = '<svg xmlns="http://www.w3.org/2000/svg"/>';
    addresses = ['data:image/svg+xml,' + svg, URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' }))];
    outcomes = addresses.map((src) => new Promise((end) => Object.assign(new Image(), { onload: end, onerror: end, src })))`,
  );
  const types = await frame.evaluate('Promise.all(outcomes).then((events) => events.map(({ type }) => type))');
  expect(types).toEqual(['load', outcome]);
});

test.each([
  ['js1k', 1],
  ['js1024', 2],
])('%s starts an entry that throws %i time(s)', async (contest, starts) => {
  expect(await (await open(contest, 'starts = -~self.starts; missing()')).evaluate('starts')).toBe(starts);
});

test("JS1024 keeps an entry's `let` from code in strings", async () => {
  const frame = await open('js1024', 'let hidden = 1; seen = Function("return typeof hidden")()');
  expect(await frame.evaluate('seen')).toBe('undefined');
});

test.each(['js1k', 'js1024'])("an entry's text and name stay text in %s", async (contest) => {
  const text = '</script><!--<script>\0\x01\u2028é😀$&';
  const name = '</title><img src=x onerror="document.title=1">';
  const frame = await open(contest, `seen = "${text}"`, name);
  expect(await frame.evaluate('seen')).toBe(text);
  expect(await page.title()).toBe(name);
  expect(await page.locator('img').count()).toBe(0);
});

test('top.reload() restarts a JS1K entry', async () => {
  await open('js1k', 'top.starts = -~top.starts; if (top.starts < 2) top.reload()');
  await page.waitForFunction('window.starts > 1');
  expect(await page.evaluate('starts')).toBe(2);
});

test('JS1024 runs an unpacker twice and its payload once', async () => {
  const frame = await open('js1024', 'unpacked = -~self.unpacked; eval("ran = -~self.ran")');
  expect(await frame.evaluate('[unpacked, ran]')).toEqual([2, 1]);
});

test('JS1024 waits for a click when the unpacked source says "play"', async () => {
  const frame = await open('js1024', 'eval("ran = \'dis" + "pl" + "ay\'")');
  expect(await frame.evaluate('typeof ran')).toBe('undefined');
  await frame.click('button');
  expect(await frame.evaluate('ran')).toBe('display');
});
