import type { Browser, Page } from 'playwright-core';
import type { Contest } from '../contest/contests.ts';
import { stagePage } from '../contest/shim.ts';
import { launchBrowser } from './browser.ts';
import { inlineCall } from './inline.ts';
import { COUNTS } from './instrument.ts';
import { installCamera } from './page/camera.ts';
import { installClock } from './page/clock.ts';
import { confine } from './page/confine.ts';
import { createHasher } from './page/hash.ts';
import { meterDrawing } from './page/meter.ts';
import { createPlayer } from './page/player.ts';
import { seedRandom } from './page/random.ts';
import { type RunSettings, startRunner, type Trace } from './page/runner.ts';
import { recordSound } from './page/sound.ts';
import { BrowserError, type BrowserName, type Size } from './types.ts';

export interface Run extends RunSettings {
  readonly code: string;
  readonly contest: Contest;
  readonly size: Size;
  readonly isReference?: boolean;
  readonly deadlineMs: number;
}

/** A run that never finished. */
export class RunFailure extends BrowserError {
  constructor(
    readonly kind: 'hangs' | 'crashes',
    readonly reason: string,
  ) {
    super(`The script ${reason}.`);
  }
}

/** Answered from memory. The name is reserved, so it belongs to no real host. */
const ADDRESS = 'https://kilogolf.invalid/';
export const OFFLINE_POLICY = `default-src 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'none'`;

const RUNNER = '$kilogolfRunner';
const PARTS = { installCamera, installClock, confine, createHasher, meterDrawing, createPlayer, seedRandom, recordSound };
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** One browser tab, opened on first use, in which scripts run one after another, each in a fresh document. */
export class Stage {
  private browser?: Promise<Browser>;
  private page?: Page;
  private html = '';

  constructor(
    private readonly browserName: BrowserName,
    private readonly executablePath?: string,
  ) {}

  async run({ code, contest, size, isReference, deadlineMs, ...settings }: Run): Promise<Trace> {
    const page = (this.page ??= await this.openPage());
    // Top-level constants are not properties of `window`, so an entry that lists those sees nothing new.
    const prelude = `const ${RUNNER} = ${inlineCall(startRunner, PARTS, settings)}, ${COUNTS} = ${RUNNER}.counts;`;
    this.html = stagePage(contest, code, { prelude, isReference });
    await page.setViewportSize(size);
    await this.within(deadlineMs, page.goto(ADDRESS, { timeout: 0 }));
    for (;;) {
      const trace = await this.within(deadlineMs, page.evaluate<string | undefined>(`${RUNNER}.resume()`));
      if (trace) return JSON.parse(trace);
    }
  }

  /** The page as the last run left it, as a PNG. */
  screenshot(deadlineMs: number): Promise<Buffer> {
    return this.within(deadlineMs, this.page!.screenshot({ timeout: 0, caret: 'initial' }));
  }

  async close(): Promise<void> {
    const { browser } = this;
    this.browser = this.page = undefined;
    await browser?.then((running) => running.close(), () => {});
    for (const signal of SIGNALS) process.off(signal, this.onSignal);
  }

  /** A signal that nobody else listens for still ends the process, but only once the browser is gone. */
  private readonly onSignal = (signal: NodeJS.Signals): void => {
    if (!process.listeners(signal).every((listener) => signalHandlers.has(listener))) return;
    this.isInterrupted = true;
    void this.close().then(() => process.listenerCount(signal) || process.kill(process.pid, signal));
  };

  private isInterrupted = false;

  private async openPage(): Promise<Page> {
    if (!this.browser) {
      signalHandlers.add(this.onSignal);
      for (const signal of SIGNALS) process.prependListener(signal, this.onSignal);
      this.browser = launchBrowser(this.browserName, this.executablePath);
    }
    const page = await (await this.browser).newPage({ timezoneId: 'UTC', locale: 'en-US' });
    await page.context().route('**', (route) =>
      route.request().url() === ADDRESS
        ? route.fulfill({ contentType: 'text/html', headers: { 'Content-Security-Policy': OFFLINE_POLICY }, body: this.html })
        : route.abort(),
    );
    return page;
  }

  /** Waits for a step of a run. If it fails or outlasts the deadline, the browser is thrown away. */
  private async within<Result>(deadlineMs: number, step: Promise<Result>): Promise<Result> {
    let timer: NodeJS.Timeout | undefined;
    const deadline = new Promise<never>((_, reject) => {
      const message = `was still busy after ${Math.round(deadlineMs / 1000)} s, so it seems to loop for ever`;
      timer = setTimeout(() => reject(new RunFailure('hangs', message)), deadlineMs);
    });
    try {
      return await Promise.race([step, deadline]);
    } catch (error) {
      // The process is about to end by its signal, and a verdict now would be a false one.
      if (this.isInterrupted) await new Promise(() => {});
      await this.close();
      throw error instanceof RunFailure ? error : new RunFailure('crashes', 'crashed its page, or left it');
    } finally {
      clearTimeout(timer);
    }
  }
}

const signalHandlers = new WeakSet<object>();
