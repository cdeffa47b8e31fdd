import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { contestNames, contests } from '../../src/contest/contests.ts';
import { shimPage } from '../../src/contest/shim.ts';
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
  writeFileSync(file, shimPage(contests[contest], name, code));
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
};

test.each(contestNames)('the %s page gives a sloppy script its globals', async (name) => {
  const { globals, site } = contests[name];
  const frame = await open(name, 'let lexical = 1; with (Math) implicit = typeof code + typeof canvas');
  expect(await frame.evaluate('lexical + implicit')).toBe('1undefinedundefined');
  for (const [global, value] of Object.entries(globals)) {
    expect(await frame.evaluate(`${global}.constructor.name`)).toEqual(CLASSES[value] ?? expect.any(String));
  }
  const size = await frame.evaluate('(({ width, height }) => [width, height])(document.querySelector("canvas"))');
  expect(size).toEqual([400, site === 'js1k' ? 250 : 300]);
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
