// Measures the built gallery in Chromium against its speed targets. Run it on an otherwise idle machine.
import { availableParallelism } from 'node:os';
import { markdownTable } from 'markdown-table';
import type { Page } from 'playwright-core';
import { fillSampler, landscape, makeMap, scatterSites, SCENES } from '../src/terrain/index.ts';
import { seededRandom } from '../src/terrain/seed.ts';
import { openGallerySite, visit } from './gallery-site.ts';

const RUNS = 5;

async function median(measure: () => Promise<number> | number): Promise<number> {
  const results: number[] = [];
  for (let run = 0; run < RUNS; run++) results.push(await measure());
  return results.toSorted((first, second) => first - second)[RUNS >> 1];
}

function time(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** From navigation until the explorer shows its whole map. */
async function timeOpening(page: Page, url: string): Promise<number> {
  await page.goto(url);
  await page.waitForSelector('#explorer[data-status="ready"]');
  return page.evaluate('new Promise(requestAnimationFrame)');
}

/** From moving the sun until the workers have made and lit the landscape again. */
const timeRegeneration = (page: Page): Promise<number> =>
  page.evaluate(async () => {
    const explorer = document.querySelector<HTMLElement>('#explorer')!;
    const sun = explorer.querySelector<HTMLInputElement>('[data-part="sun"]')!;
    const start = performance.now();
    sun.stepUp();
    sun.dispatchEvent(new Event('input'));
    while (explorer.dataset.status !== 'ready') await new Promise(requestAnimationFrame);
    return performance.now() - start;
  });

/** The gaps between animation frames, while the page scrolls by `pixelsPerFrame`. */
const frameGaps = (page: Page, frames: number, pixelsPerFrame: number): Promise<number[]> =>
  page.evaluate(
    async ([count, step]) => {
      const times: number[] = [];
      while (times.length <= count) {
        scrollBy(0, step);
        times.push(await new Promise(requestAnimationFrame));
      }
      return times.slice(1).map((now, index) => now - times[index]);
    },
    [frames, pixelsPerFrame],
  );

/** Megabytes held by the page's objects, typed arrays and canvases once every scene has been made in turn. */
async function memoryAfterTour(page: Page): Promise<number> {
  for (const name of Object.keys(SCENES)) await visit(page, `#scene-${name}`);
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
  const pixels = await page.$$eval('canvas', (all) => all.reduce((sum, { width, height }) => sum + width * height, 0));
  return (usedSize + backingStorageSize + pixels * 4) / 1e6;
}

const ms = (value: number): string => `${Math.round(value)} ms`;
const rows = [['Measure', 'Result', 'Target']];

const sites = scatterSites(seededRandom('js1k'));
rows.push(['Sampler, one thread in Node', ms(await median(() => time(() => fillSampler(sites)))), '']);
const area = { centre: [0, 0], extent: 1024, resolution: 1024 } as const;
rows.push(['1024² landscape, one thread in Node', ms(await median(() => time(() => makeMap(landscape, area)))), '']);

const site = await openGallerySite();
try {
  const page = await site.browser.newPage({ viewport: { width: 1400, height: 900 } });
  rows.push(['First whole picture after opening', ms(await median(() => timeOpening(page, site.url))), '3000 ms']);
  rows.push(['1024² landscape in the page, while flying', ms(await median(() => timeRegeneration(page))), '1000 ms']);
  const flying = await frameGaps(page, 300, 0);
  const rate = (1000 * flying.length) / flying.reduce((sum, gap) => sum + gap);
  rows.push(['Explorer at 960×576', `${rate.toFixed(0)} frames/s`, '30 frames/s']);
  rows.push(['Longest frame while scrolling', ms(Math.max(...(await frameGaps(page, 600, 40)))), '']);
  const tours = [await memoryAfterTour(page), await memoryAfterTour(page)];
  rows.push(['Page memory after one tour, then two', tours.map((size) => `${size.toFixed(1)} MB`).join(', '), 'level']);
} finally {
  await site.close();
}
console.log(`${markdownTable(rows)}\n\nTimes are medians of ${RUNS} runs, on ${availableParallelism()} cores.`);
