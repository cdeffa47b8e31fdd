import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { findBrowser } from '../../src/verify/browser.ts';
import { makeProject } from '../support/project.ts';
import { spawnWorkbench } from './serve.ts';

const PATIENCE = 90_000;
const eventually = (read) => expect.poll(read, { timeout: PATIENCE, interval: 100 });

/** Draws a bar that grows, and keeps a title that tells the test which version is running, and how. */
const bars = (version, more = '') => `const chance = Math.random();
let ticks = 0;
function paint(): void {
  c.fillRect(ticks++, 10, 2, 40 + chance * 40);
  d.title = '${version} ' + ticks + ' ' + chance;
  requestAnimationFrame(paint);
}
paint();
onkeydown = (event) => b.append(event.key);
${more}`;

let browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: await findBrowser('chromium') });
});
afterAll(() => browser.close());

async function openWorkbench(files, args = []) {
  const { cwd, write } = makeProject(files);
  const quick = ['--effort', 'quick', '--seeds', '1', '--frames', '0,5'];
  const url = await spawnWorkbench(cwd, ['--port', '0', ...quick, ...args]).url();
  const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'] });
  onTestFinished(() => page.close());
  page.setDefaultTimeout(PATIENCE);
  await page.goto(url);

  const frames = async (within = '.screen') => {
    const elements = await page.locator(`${within} .show:not(.opening) iframe`).elementHandles();
    return Promise.all(elements.map((element) => element.contentFrame()));
  };
  return {
    page,
    frames,
    save: write,
    /** The version, ticks and random number of each script on show. */
    running: async (within) =>
      Promise.all((await frames(within)).map(async (frame) => (await frame.title()).split(' '))),
    press: (name) => page.getByRole('button', { name, exact: true }).click(),
    bytes: async () => Number(await page.locator('.bytes').textContent()),
    figure: (label) => page.locator('.figure', { hasText: label }).locator('dd').textContent(),
    alerts: async () => (await page.getByRole('alert').allTextContents()).join().replace(/\s+/g, ' '),
  };
}

test('an entry is shown with its size and where that went, and can be taken away', async () => {
  const name = '<img src=x> é&co';
  const text = '</script><b id="leak">é';
  const { page, running, bytes, figure, press } = await openWorkbench(
    {
      'entries/bars.ts': bars('one'),
      [`entries/${process.platform === 'win32' ? 'é&co' : name}.ts`]: bars('other', `c.fillText('${text}', 9, 99);`),
    },
    ['bars'],
  );
  await eventually(() => figure('pixels')).toBe('same');
  await eventually(() => page.locator('.card img').count()).toBe(2);
  await eventually(running).toMatchObject([{ 0: 'one' }]);
  await eventually(() => figure('frame')).toMatch(/\d ms/);
  expect(await figure('start-up')).toMatch(/\d m?s/);

  const paintLine = page.locator('.line', { hasText: 'c.fillRect' });
  expect(Number(await paintLine.locator('.cost').textContent())).toBeGreaterThan(15);
  await paintLine.hover();
  expect((await page.locator('.golfed .lit').allTextContents()).join('')).toContain('fillRect');
  expect(await page.locator('.map li', { hasText: 'paint' }).count()).toBe(1);

  await page.locator('.card', { hasText: 'é&co' }).click();
  await eventually(running).toMatchObject([{ 0: 'other' }]);
  await eventually(() => page.locator('.source').textContent()).toContain(text);
  expect(await page.locator('#leak, img[src=x]').count()).toBe(0);

  const [download] = await Promise.all([page.waitForEvent('download'), press('Download')]);
  const file = readFileSync(await download.path());
  expect(file.length).toBe(await bytes());
  await press('Copy base64');
  await eventually(() => page.evaluate(() => navigator.clipboard.readText())).toBe(file.toString('base64'));
});

test('an intro that fetches itself plays, opens in a tab, and is downloaded as a page', async () => {
  const own = `const [d, b] = [document, document.body], c = b.appendChild(d.createElement('canvas')).getContext('2d')!;`;
  const args = ['--contest', 'intro', '--packer', 'deflate'];
  const { page, running, bytes, figure, press } = await openWorkbench({ 'entries/bars.ts': own + bars('one') }, args);
  await eventually(() => figure('pixels')).toBe('same');
  await eventually(async () => Number((await running())[0]?.[1])).toBeGreaterThan(3);
  const [download] = await Promise.all([page.waitForEvent('download'), press('Download')]);
  expect([download.suggestedFilename(), readFileSync(await download.path()).length]).toEqual([
    'bars.html',
    await bytes(),
  ]);
  const [tab] = await Promise.all([page.context().waitForEvent('page'), press('Open in its contest page')]);
  await eventually(() => tab.title()).toMatch(/^one \d\d/);
});

test('the controls pause, step, reseed and restart, with packed and reference in step', async () => {
  const { page, running, frames, press } = await openWorkbench({ 'entries/bars.ts': bars('one') }, ['--no-verify']);
  await press('Pause');
  await press('both');
  await eventually(running).toMatchObject([{ 1: '3' }, { 1: '3' }]);
  await page.locator('.shared').press('q');
  await press('Step');
  await eventually(running).toMatchObject([{ 1: '4' }, { 1: '4' }]);
  for (const frame of await frames()) expect(await frame.locator('body').innerText()).toBe('q');
  const [[, , chance], [, , packedChance]] = await running();
  expect(packedChance).toBe(chance);

  await press('Restart');
  await eventually(running).toMatchObject([{ 1: '3', 2: chance }, { 1: '3' }]);
  await press('seeds');
  await eventually(async () => new Set((await running('.seeds')).map((title) => title[2]).filter(Boolean)).size).toBe(
    6,
  );
  const [, , secondChance] = (await running('.seeds'))[1];
  await page.getByLabel('seed', { exact: true }).fill('2');
  await page.keyboard.press('Enter');
  await eventually(running).toMatchObject([{ 2: secondChance }, { 2: secondChance }]);

  await press('Play');
  await eventually(async () => Number((await running())[0][1])).toBeGreaterThan(10);
  await press('Full screen');
  await eventually(() => page.evaluate(() => document.fullscreenElement?.className)).toBe('screen');
});

test('each save is rebuilt, and errors point at their line while the last good build plays on', async () => {
  const { page, save, running, bytes, figure, alerts } = await openWorkbench({ 'entries/bars.ts': bars('one') }, [
    '--no-verify',
  ]);
  await eventually(bytes).toBeGreaterThan(0);
  const before = await bytes();
  save('entries/bars.ts', bars('two', 'c.strokeText("a longer entry", 20, 90);'));
  await eventually(running).toMatchObject([{ 0: 'two' }]);
  await eventually(bytes).toBeGreaterThan(before);
  expect(await figure('last save')).toBe(`+${(await bytes()) - before}`);

  save('entries/bars.ts', bars('three', 'const = 1;'));
  await eventually(alerts).toMatch(/Build error entries\/bars.ts:10:7 .*const = 1;.*last good build/);
  expect(await page.getByRole('button', { name: 'Download' }).isDisabled()).toBe(true);
  save('entries/bars.ts', bars('four', "import './parts/late.ts';"));
  await eventually(alerts).toContain("cannot find './parts/late.ts'");
  save('entries/parts/late.ts', '\n(d as any).missing.property = 1;');
  await eventually(alerts).toMatch(/Error in the reference entries\/parts\/late.ts:2:\d+ TypeError.*last good build/);
  expect(await running()).toMatchObject([{ 0: 'two' }]);

  save('entries/parts/late.ts', 'parent.focus();');
  await eventually(running).toMatchObject([{ 0: 'four' }]);
  await eventually(alerts).toMatch(/^ ?Contest rule entries\/parts\/late.ts:1:1 Breaks the outer-page rule/);
  save('entries/new.ts', bars('new'));
  await eventually(() => page.locator('.card .name').allTextContents()).toEqual(['bars', 'new']);
});

test('an entry that hangs leaves the page working, and the next save runs', async () => {
  const { page, save, running, press, figure, alerts } = await openWorkbench({ 'entries/bars.ts': bars('one') });
  await eventually(running).toMatchObject([{ 0: 'one' }]);
  const looping = page.waitForEvent('console', (message) => message.text() === 'looping');
  save('entries/bars.ts', bars('two', 'console.log("looping"); while (ticks) ticks |= 1;'));
  await looping;
  await press('Pause');
  await page.getByRole('button', { name: 'Play' }).waitFor();
  await eventually(alerts).toContain('loop for ever');
  expect(await running()).toMatchObject([{ 0: 'one' }]);

  save('entries/bars.ts', bars('three'));
  await eventually(running).toMatchObject([{ 0: 'three' }]);
  await eventually(() => figure('pixels')).toBe('same');
  expect(await alerts()).toBe('');
});

test('a mismatch shows both frames and their difference, and its file is not handed out', async () => {
  // The page shows the script its own text, which no entry can keep.
  const { page, figure, press } = await openWorkbench({
    'entries/quine.ts': 'c.fillRect(0, 0, (d.currentScript!.textContent!.length % 500) + 9, 99);',
  });
  await eventually(() => figure('pixels')).toBe('differs');
  const widths = () => page.locator('.mismatch img').evaluateAll((images) => images.map((image) => image.naturalWidth));
  await eventually(widths).toEqual([640, 640, 640]);
  await press('Download');
  await page.locator('[data-status^="Pixels differ at frame 0"]').waitFor();
});

test('a dweet plays, and is counted in code points', async () => {
  const dweet =
    'let n = 0; export default (t: number) => { x.fillRect(t * 99, 9, 99, 99); document.title = `🐟 ${++n}`; };';
  const { page, press, running, bytes } = await openWorkbench({ 'demo.ts': dweet }, [
    'demo.ts',
    '--contest',
    'dwitter',
  ]);
  await eventually(bytes).toBe([...'x.fillRect(t*99,9,99,99),document.title=`🐟 ${a=t?a+1:1}`'].length);
  await eventually(async () => Number((await running())[0]?.[1])).toBeGreaterThan(3);
  await press('Copy text');
  await eventually(() => page.evaluate('navigator.clipboard.readText()')).toContain('document.title=`🐟');
});
