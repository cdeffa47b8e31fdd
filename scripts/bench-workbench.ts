// Measures how soon the workbench answers a save. Run it on an otherwise idle machine.
import { appendFileSync, cpSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { markdownTable } from 'markdown-table';
import type { Page } from 'playwright-core';
import { packageRoot } from '../src/base/package.ts';
import { withWorkbench } from './workbench-site.ts';

const SAVES = 5;
/** Long enough for the full search and the pixel check to be under way at the next save. */
const THINKING_MS = 6000;
const SOURCES = {
  'canvas template': 'templates/canvas.ts',
  'terrain template': 'templates/terrain.ts',
  snake: 'test/fixtures/readable/snake/main.ts',
};

const median = (values: number[]): number => values.toSorted((first, second) => first - second)[values.length >> 1];

/** Seconds from a save until the new reference's script is in its frame, and until the page shows a new size. */
async function timeSave(page: Page, file: string, save: number): Promise<number[]> {
  const start = performance.now();
  const since = (): number => (performance.now() - start) / 1000;
  const running = page.waitForEvent('framenavigated').then(since);
  const sized = page
    .waitForSelector('.bytes.stale')
    .then(() => page.waitForSelector('.bytes:not(.stale)'))
    .then(since);
  appendFileSync(file, `\nd.title = 'save ${save}';`);
  return Promise.all([running, sized]);
}

async function measure(source: string): Promise<string[]> {
  const cwd = mkdtempSync(join(tmpdir(), 'kilogolf-'));
  const file = join(cwd, 'entries', 'demo.ts');
  cpSync(join(packageRoot, source), file);
  const times: number[][] = [];
  await withWorkbench(cwd, 'demo', async (page) => {
    for (let save = 0; save < SAVES; save++) {
      await page.waitForTimeout(THINKING_MS);
      times.push(await timeSave(page, file, save));
    }
  });
  rmSync(cwd, { recursive: true });
  return [0, 1].map((column) => `${median(times.map((row) => row[column])).toFixed(2)} s`);
}

const rows = [['entry', 'reference starts (target 1 s)', 'quick size (target 3 s)']];
for (const [name, source] of Object.entries(SOURCES)) rows.push([name, ...(await measure(source))]);
console.log(markdownTable(rows));
console.log(`\nMedians of ${SAVES} saves, in Chromium on ${availableParallelism()} cores.`);
