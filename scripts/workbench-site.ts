import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { packageRoot } from '../src/base/package.ts';
import { findBrowser } from '../src/verify/browser.ts';

const PATIENCE_MS = 300_000;

/** Runs a job on the page of `kilogolf view`, started in `cwd`. */
export async function withWorkbench<Result>(
  cwd: string,
  entry: string,
  job: (page: Page) => Promise<Result>,
): Promise<Result> {
  const browser = await chromium.launch({ executablePath: await findBrowser('chromium'), args: ['--disable-gpu'] });
  const command = [join(packageRoot, 'lib/cli/main.js'), 'view', entry, '--port', '0', '--no-open', '--json'];
  const workbench = spawn(process.execPath, command, { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const [address] = await once(workbench.stdout, 'data');
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(PATIENCE_MS);
    await page.goto(JSON.parse(address).url);
    await page.waitForSelector('.bytes:not(.stale)');
    return await job(page);
  } finally {
    workbench.kill('SIGINT');
    await Promise.all([once(workbench, 'exit'), browser.close()]);
  }
}
