import type { Browser } from 'playwright-core';
import type { Build } from '../../src/pipeline/build.ts';
import { targetOf } from '../../src/pipeline/settings.ts';

const RUNS = 3;
/** Every request is answered from here, so none leaves the browser. */
const ADDRESS = 'http://localhost/entry.html';
/** Every unpacker ends by calling `eval`, which here reports the time and runs nothing. */
const STOPWATCH = `{const start = performance.now(); self.eval = () => console.log(performance.now() - start)}`;

/** Milliseconds from the start of a page until its text is unpacked, at best. Undefined if it is not packed by us. */
export async function decodeTime({ file, settings, report }: Build, browser: Browser): Promise<number | undefined> {
  const { extension, unit } = targetOf(settings);
  if (report.compressor === null || report.compressor === 'none' || unit !== 'bytes') return undefined;
  const [before, after] = extension === 'html' ? ['', ''] : ['\ufeff<script>', '</script>'];
  const body = Buffer.concat([Buffer.from(before), file, Buffer.from(after)]);
  if (!body.includes('eval')) return undefined;
  const times: number[] = [];
  while (times.length < RUNS) {
    // A page of its own each time, so that no run finds the decoder compiled.
    const page = await browser.newPage();
    await page.route('**', (route) => route.fulfill({ body, contentType: 'text/html' }));
    await page.addInitScript(STOPWATCH);
    const [message] = await Promise.all([
      page.waitForEvent('console', (each) => each.type() === 'log'),
      page.goto(ADDRESS),
    ]);
    times.push(Number(message.text()));
    await page.close();
  }
  return Math.min(...times);
}
