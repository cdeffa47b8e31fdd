import { readFile } from 'node:fs/promises';
import { PNG } from 'pngjs';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { openGallerySite, visit } from '../../scripts/gallery-site.ts';
import { fillSampler, noise, scatterSites, SCENES } from '../../src/terrain/index.ts';
import { seededRandom } from '../../src/terrain/seed.ts';

const PATIENCE = { timeout: 90_000 };
let site;
let page;
let pageErrors = [];

beforeAll(async () => {
  site = await openGallerySite();
});
afterAll(() => site?.close());
afterEach(() => {
  expect(pageErrors).toEqual([]);
});

/** Reduced motion starts the explorer paused, so its picture changes only when a test changes something. */
function usePage(options, query) {
  beforeAll(async () => {
    page = await site.browser.newPage({ reducedMotion: 'reduce', ...options });
    page.setDefaultTimeout(PATIENCE.timeout);
    pageErrors = [];
    page.on('pageerror', (error) => pageErrors.push(error));
    await page.goto(site.url + query);
  });
  afterAll(() => page.close());
}

const part = (view, name) => page.locator(`${view} [data-part="${name}"]`);
const picture = (view) => part(view, 'canvas').evaluate((canvas) => canvas.toDataURL());
const eventually = (read) => expect.poll(read, PATIENCE);
const instruments = () => part('#explorer', 'instruments').textContent();

async function expectRedraw(view, action) {
  await visit(page, view);
  const before = await picture(view);
  await action();
  await eventually(async () => (await picture(view)) === before).toBe(false);
}

async function download(view, button) {
  const [file] = await Promise.all([page.waitForEvent('download'), part(view, button).click()]);
  return { name: file.suggestedFilename(), ...PNG.sync.read(await readFile(await file.path())) };
}

async function drag(view, across, down) {
  await part(view, 'canvas').hover({ position: { x: 100, y: 100 } });
  const { x, y } = await part(view, 'canvas').boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + 100 + across, y + 100 + down);
  await page.mouse.up();
}

describe('on a desktop', () => {
  usePage({ viewport: { width: 1280, height: 720 } }, '?seed=tëst');

  test('every scene is listed in teaching order, with its sentence and source', async () => {
    const ids = await page.$$eval('article', (cards) => cards.map(({ id }) => id));
    expect(ids).toEqual(Object.keys(SCENES).map((name) => `scene-${name}`));
    expect(await part('#scene-pits', 'sentence').textContent()).toContain('funnel');
    expect(await part('#scene-pits', 'source').textContent()).toContain('80 * distance(point)');
    expect(await page.locator('#ramps canvas').count()).toBe(5);
  });

  test('the explorer answers to the mouse, the keys, the sun and the layer switches', async () => {
    await expectRedraw('#explorer', () => part('#explorer', 'sun').fill('10'));
    await expectRedraw('#explorer', () => page.getByLabel('Hardwood', { exact: true }).uncheck());
    expect(await instruments()).toContain('heading 45°');
    await drag('#explorer', 200, 0);
    await eventually(instruments).not.toContain('heading 45°');
    await page.keyboard.down('e');
    await eventually(instruments).toMatch(/altitude [23]\d\d|altitude 400/);
    await page.keyboard.up('e');
  });

  test('a view is made only while on screen, shows progress, and is freed afterwards', async () => {
    const canvasWidth = (view) => part(view, 'canvas').evaluate(({ width }) => width);
    expect(await page.getAttribute('#scene-dunes', 'data-status')).toBe('idle');
    await part('#scene-dunes', 'progress').evaluate((bar) => {
      window.progressSeen = [];
      new MutationObserver(() => window.progressSeen.push(bar.value)).observe(bar, { attributes: true });
    });
    await visit(page, '#scene-dunes');
    expect((await page.evaluate('progressSeen')).filter((share) => share > 0 && share < 1).length).toBeGreaterThan(10);
    expect([await canvasWidth('#scene-dunes'), await canvasWidth('#explorer')]).toEqual([640, 0]);
    await visit(page, '#scene-pits');
    expect(await canvasWidth('#scene-dunes')).toBe(0);
  });

  test('an orbit turns and zooms', async () => {
    await expectRedraw('#scene-pits', () => drag('#scene-pits', 80, 20));
    await expectRedraw('#scene-pits', () => page.mouse.wheel(0, -200));
    await expectRedraw('#scene-pits', () => page.keyboard.press('ArrowLeft'));
    await expectRedraw('#scene-pits', () => part('#scene-pits', 'zoom-out').click());
  });

  test("a view and its height map are saved as PNG, for the URL's seed", async () => {
    await visit(page, '#scene-noise-hills');
    const view = await download('#scene-noise-hills', 'save-view');
    expect([view.name, view.width, view.data[(200 * 640 + 320) * 4 + 3]]).toEqual(['noise-hills.png', 640, 255]);
    const { data } = await download('#scene-noise-hills', 'save-heights');
    fillSampler(scatterSites(seededRandom('tëst')));
    for (const [x, y] of [
      [0, 0],
      [40, 300],
      [500, 17],
    ]) {
      expect(Math.abs(data[(y * 512 + x) * 4] - 255 * noise([x - 256, y - 256]))).toBeLessThan(1);
    }
  });

  describe('editing a shader', () => {
    const view = '#scene-flat-green';
    const problem = () => part(view, 'problem').textContent();
    const write = (source) => page.locator(`${view} .cm-content`).fill(source);

    beforeAll(() => part(view, 'edit').click());

    test.each([
      ['a syntax error', 'const a = 1;\nconst flatGreen = (;', /^Line 2: Unexpected token/],
      ['a throw', 'const flatGreen = () => {\n\n  throw new Error("<b>no</b>");\n};', /^Line 3: <b>no<\/b>$/],
      ['a NaN height', 'const flatGreen = () => ({ height: NaN, colour: SAND });', /returned the height NaN/],
      ['a NaN brightness', 'const flatGreen = () => cell(0, SAND, 0 / 0);', /^Line 1: cell\(\) was given NaN/],
      ['no result', 'const flatGreen = () => {};', /returned no cell/],
      ['a renamed shader', 'const other = () => cell(0, SAND);', /flatGreen is not defined/],
      ['an endless loop', 'const flatGreen = () => { for (;;); };', /loop for ever/],
    ])('%s gives a message in place', async (_, source, message) => {
      await write(source);
      await eventually(problem).toMatch(message);
    });

    test('a working edit is drawn, and discarding it brings the original back', async () => {
      await write('const flatGreen: Shader = () => cell(0, [255, 0, 0]);');
      const middle = () =>
        part(view, 'canvas').evaluate((canvas) => [...canvas.getContext('2d').getImageData(320, 170, 1, 1).data]);
      await eventually(middle).toEqual([191, 0, 0, 255]);
      expect(await problem()).toBe('');
      await part(view, 'reset').click();
      await eventually(middle).toEqual([78, 157, 0, 255]);
    });
  });

  test('the seed and scene go into the URL, and Back returns to the card', async () => {
    await expectRedraw('#scene-peaks', () => part('header', 'new-seed').click());
    const seed = await part('header', 'seed').inputValue();
    await part('#scene-peaks', 'explore').click();
    await page.waitForSelector('#explorer[data-status="ready"]');
    expect(new URL(page.url()).search).toBe(`?seed=${seed}&scene=peaks`);
    expect(await part('#explorer', 'layers').isVisible()).toBe(false);
    await page.goBack();
    await page.waitForSelector('#scene-peaks[data-status="ready"]');
    expect(await part('#explorer', 'scene').inputValue()).toBe('landscape');
  });

  test('the midpoint scene follows its seed box, steps through its subdivisions, and rises', async () => {
    await expectRedraw('#midpoint', () => part('#midpoint', 'step').fill('2'));
    expect(await part('#midpoint', 'vertices').textContent()).toContain('9 vertices');
    await expectRedraw('#midpoint', () => part('#midpoint', 'seed').fill(''));
    await page.emulateMedia({ reducedMotion: 'no-preference' });
    const status = await page.locator('#midpoint').evaluate((view) => {
      view.querySelector('[data-part="new-seed"]').click();
      return view.dataset.status;
    });
    expect(status).toBe('rising');
    await page.waitForSelector('#midpoint[data-status="ready"]');
  });
});

describe('on a phone, from a mangled URL', () => {
  usePage({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true }, '?seed=%E0%A4%A&scene=<b>x');

  async function touch(view, ...moments) {
    const { x, y } = await part(view, 'canvas').boundingBox();
    const session = await page.context().newCDPSession(page);
    for (const [index, fingers] of moments.entries()) {
      const touchPoints = fingers.map((across, id) => ({ x: x + across, y: y + 80, id }));
      await session.send('Input.dispatchTouchEvent', { type: index ? 'touchMove' : 'touchStart', touchPoints });
    }
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }

  test('the page says what was wrong, and fits the screen', async () => {
    expect(await part('main', 'notice').textContent()).toMatch(/seed is damaged.*No scene is called “<b>x”/);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  });

  test('a finger steers the explorer', async () => {
    await visit(page, '#explorer');
    await touch('#explorer', [60], [120], [200]);
    await eventually(instruments).not.toContain('heading 45°');
  });

  test('fingers turn and zoom an orbit', async () => {
    await expectRedraw('#scene-cones', () => touch('#scene-cones', [60], [120], [200]));
    await expectRedraw('#scene-cones', () => touch('#scene-cones', [140, 180], [110, 210], [60, 260]));
  });
});
