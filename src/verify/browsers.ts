import { existsSync } from 'node:fs';
import type { Span } from '../base/span.ts';
import type { BrowserName, CheckResult } from '../pipeline/check.ts';
import type { Checker } from '../pipeline/job.ts';
import { type Settings, targetOf } from '../pipeline/settings.ts';
import { findBrowser, launchBrowser } from './browser.ts';
import { Verifier } from './verifier.ts';

interface BrowserChoice {
  readonly browser: BrowserName;
  readonly executablePath?: string;
}

function choicesOf({ browser, browserPath }: Settings): BrowserChoice[] {
  const first = { browser: browser === 'all' ? 'chromium' : browser, executablePath: browserPath };
  return browser === 'all' ? [first, { browser: 'firefox' }] : [first];
}

/** The browsers that a run of builds shares. Each starts on first use. */
export class Browsers implements Checker {
  private readonly verifiers = new Map<string, Verifier>();

  async require(settings: Settings): Promise<void> {
    for (const { browser, executablePath } of choicesOf(settings)) {
      const path = executablePath ?? (await findBrowser(browser));
      if (!path || !existsSync(path)) await launchBrowser(browser, path);
    }
  }

  /** Checks in each browser of the settings, and stops at the first that has an objection. */
  async check(
    reference: string,
    file: Uint8Array | undefined,
    settings: Settings,
    unused?: readonly Span[],
  ): Promise<CheckResult> {
    let result: CheckResult | undefined;
    for (const choice of choicesOf(settings)) {
      const next = await this.verifier(choice).check(reference, file, targetOf(settings), settings.check, unused);
      if (next.verdict !== 'same') return next;
      const framesCompared = next.framesCompared + (result?.framesCompared ?? 0);
      result = { ...(result ?? next), framesCompared, drewAlike: next.drewAlike && (result?.drewAlike ?? true) };
    }
    return result!;
  }

  verifier(choice: BrowserChoice = { browser: 'chromium' }): Verifier {
    const key = JSON.stringify(choice);
    if (!this.verifiers.has(key)) this.verifiers.set(key, new Verifier(choice));
    return this.verifiers.get(key)!;
  }

  async close(): Promise<void> {
    await Promise.all([...this.verifiers.values()].map((verifier) => verifier.close()));
  }
}

/** Runs a job with the caller's browsers, or else with some of its own. */
export async function withBrowsers<Result>(
  shared: Browsers | undefined,
  job: (browsers: Browsers) => Promise<Result>,
): Promise<Result> {
  const browsers = shared ?? new Browsers();
  try {
    return await job(browsers);
  } finally {
    if (!shared) await browsers.close();
  }
}
