import { randomUUID } from 'node:crypto';
import { EventEmitter, on } from 'node:events';
import type { Browser, ConsoleMessage, Page } from 'playwright-core';
import { BrowserError } from '../base/errors.ts';
import type { BrowserName, Size } from '../pipeline/check.ts';
import { OFFLINE_POLICY, SELF_POLICY } from '../targets/offline.ts';
import type { Target } from '../targets/target.ts';
import { launchBrowser, missingWebGl } from './browser.ts';
import { inlineCall } from './inline.ts';
import { COUNTS } from './instrument.ts';
import { watchMemory } from './memory.ts';
import { type RunSettings, startRunner, type Trace } from './page/runner.ts';
import { END_SIGNALS } from './signals.ts';

/** A reference, or the bytes of an entry. */
export type Content = string | Uint8Array;

export interface Run extends RunSettings {
  readonly code: Content;
  readonly target: Target;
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

class MemoryFailure extends RunFailure {}

/** Answered from memory. The name is reserved, so it belongs to no real host. */
const ADDRESS = 'https://kilogolf.invalid/';

const REPORT = 'kilogolf:';
const DEFAULT_MEMORY_BYTES = 1.5e9;
const signalHandlers = new WeakSet<object>();

const openTabs = new Set<Tab>();
/** Set once a signal is ending the process. It never settles, so that no false verdict gets out meanwhile. */
let dying: Promise<never> | undefined;

/** Closes every browser, for a process that is about to end. One that is killed leaves its temporary folder behind. */
export async function abandonTabs(): Promise<void> {
  dying = new Promise(() => {});
  await Promise.all([...openTabs].map((tab) => tab.close()));
}

/** The runner's reports in turn. Waiting for one fails if the page crashes or closes. */
function listen(page: Page): { next: () => Promise<string>; fail: (error: Error) => void; stop: () => void } {
  const relay = new EventEmitter().on('error', () => {});
  const incoming = on(relay, 'report');
  const fail = (error: Error): void => void relay.emit('error', error);
  const onEnd = (): void => fail(new Error('The page is gone.'));
  const onConsole = (message: ConsoleMessage): unknown =>
    message.text().startsWith(REPORT) && relay.emit('report', message.text().slice(REPORT.length));
  page.on('console', onConsole).on('crash', onEnd).on('close', onEnd);
  return {
    next: async () => (await incoming.next()).value[0],
    fail,
    stop: () => page.off('console', onConsole).off('crash', onEnd).off('close', onEnd),
  };
}

/** One browser tab, opened on first use, in which scripts run one after another, each in a fresh document. */
export class Tab {
  private browser?: Promise<Browser>;
  private page?: Page;
  private html = Buffer.alloc(0);
  private policy = OFFLINE_POLICY;
  /** The last run's prelude, if the browser was told to put it in every page. */
  private injected?: { dispose(): Promise<void> };
  private isClosed = false;
  private ending: Promise<unknown> = Promise.resolve();
  /** An argument that means nothing to the browser, by which its process is found. */
  private readonly marker = `--kilogolf-${randomUUID()}`;

  constructor(
    private readonly browserName: BrowserName,
    private readonly executablePath?: string,
    private readonly memoryBytes = DEFAULT_MEMORY_BYTES,
  ) {}

  /** Earlier documents may still hold memory, so only a run in a fresh browser is blamed for taking too much. */
  async run(run: Run): Promise<Trace> {
    const isFresh = !this.page;
    try {
      return await this.attempt(run);
    } catch (error) {
      if (isFresh || !(error instanceof MemoryFailure)) throw error;
      return this.attempt(run);
    }
  }

  private async attempt({ code, target, size, isReference, deadlineMs, ...settings }: Run): Promise<Trace> {
    await this.refuseIfClosed();
    // A browser may die while it waits out a long search, which is no fault of the next script.
    if (this.page?.isClosed()) await this.endBrowser();
    const page = (this.page ??= await this.openPage().finally(() => this.refuseIfClosed()));
    const isOwnPage = target.extension === 'html';
    const runner = inlineCall(startRunner, { ...settings, isOwnPage });
    // Neither form makes an enumerable property of `window`, so an entry that lists those sees nothing new.
    const prelude = isOwnPage ? undefined : `const ${COUNTS} = ${runner};`;
    const outside = isOwnPage && `if (self === top) Object.defineProperty(window, '${COUNTS}', { value: ${runner} });`;
    await this.within(deadlineMs, this.inject(page, outside));
    this.html = Buffer.from(target.page(Buffer.from(code), { prelude, isReference }));
    this.policy = target.mayFetchItself && !isReference ? SELF_POLICY : OFFLINE_POLICY;
    await this.within(deadlineMs, page.setViewportSize(size));

    const reports = listen(page);
    const memory = watchMemory(
      this.marker,
      this.memoryBytes,
      () => {
        const reason = `took over ${this.memoryBytes / 1e9} GB of memory, so it seems to allocate for ever`;
        reports.fail(new MemoryFailure('crashes', reason));
      },
      reports.fail,
    );
    try {
      await this.within(deadlineMs, page.goto(ADDRESS, { timeout: 0, waitUntil: 'commit' }));
      for (;;) {
        const report = await this.within(deadlineMs, reports.next());
        if (!report) continue;
        const trace: Trace | string = JSON.parse(report);
        if (typeof trace === 'string') throw new RunFailure('crashes', `left a page that cannot be read (${trace})`);
        if (trace.lacksWebGl) throw missingWebGl(this.browserName);
        // Firefox asks for the page's icon by itself.
        return { ...trace, blockedUrls: trace.blockedUrls.filter((url) => url !== `${ADDRESS}favicon.ico`) };
      }
    } finally {
      memory.stop();
      reports.stop();
    }
  }

  /** The page as the last run left it, as a PNG. */
  screenshot(deadlineMs: number): Promise<Buffer> {
    return this.within(deadlineMs, this.page!.screenshot({ timeout: 0, caret: 'initial' }));
  }

  /** Ends the browser for good. A run under way fails. */
  close(): Promise<void> {
    this.isClosed = true;
    return this.endBrowser();
  }

  /** A page of its own is served as it ships, so its prelude must come from outside. */
  private async inject(page: Page, prelude: string | false): Promise<void> {
    await this.injected?.dispose();
    this.injected = prelude ? await page.addInitScript(prelude) : undefined;
  }

  private async endBrowser(): Promise<void> {
    const { browser } = this;
    this.browser = this.page = this.injected = undefined;
    // A browser that would not start has been reported by the run that wanted it.
    const closed = browser?.then(
      (running) => running.close(),
      () => {},
    );
    await (this.ending = Promise.all([this.ending, closed]));
    if (this.browser) return;
    openTabs.delete(this);
    for (const signal of END_SIGNALS) process.off(signal, this.onSignal);
  }

  /** A signal that only tabs listen for still ends the process, but not before their browsers are gone. */
  private readonly onSignal = (signal: NodeJS.Signals): void => {
    if (!process.listeners(signal).every((listener) => signalHandlers.has(listener))) return;
    void abandonTabs().then(() => process.kill(process.pid, signal));
  };

  private async refuseIfClosed(): Promise<void> {
    await dying;
    if (this.isClosed) throw new BrowserError('The browser was closed before the pixel check was over.');
  }

  private async openPage(): Promise<Page> {
    if (!this.browser) {
      openTabs.add(this);
      signalHandlers.add(this.onSignal);
      for (const signal of END_SIGNALS) process.prependListener(signal, this.onSignal);
      this.browser = launchBrowser(this.browserName, this.executablePath, [this.marker]);
    }
    const page = await (await this.browser).newPage({ timezoneId: 'UTC', locale: 'en-US' });
    await page.context().route('**', (route) => {
      const headers = { 'Content-Type': 'text/html', 'Content-Security-Policy': this.policy };
      const [address] = route.request().url().split('#');
      return address === ADDRESS ? route.fulfill({ headers, body: this.html }) : route.abort();
    });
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
      await this.refuseIfClosed();
      await this.endBrowser();
      throw error instanceof BrowserError ? error : new RunFailure('crashes', 'crashed its page');
    } finally {
      clearTimeout(timer);
    }
  }
}
