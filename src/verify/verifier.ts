import type { Contest } from '../contest/contests.ts';
import { type Divergence, firstDivergence, isBlank, uncalledFunctions } from './compare.ts';
import { differenceImage } from './difference.ts';
import { instrument } from './instrument.ts';
import type { Trace } from './page/runner.ts';
import { DEFAULT_FRAMES, DEFAULT_SEEDS, DEFAULT_SIZE, defaultInput, WORK_BUDGET } from './plan.ts';
import { type Run, RunFailure, Stage } from './stage.ts';
import type { BrowserName, CheckPlan, CheckResult, ScreenshotOptions, Size, Timing, VerifierOptions } from './types.ts';

type Outcome = Pick<CheckResult, 'verdict' | 'message' | 'mismatch' | 'thrown'>;

const DEFAULT_DEADLINE_MS = 30_000;
const CACHED_RUNS = 64;
const DIFFERING = { pixels: 'Pixels differ', page: 'The page around the canvas differs', sound: 'Sound differs' };

const sizeOf = ({ width = DEFAULT_SIZE.width, height = DEFAULT_SIZE.height }: Partial<Size>): Size => ({
  width,
  height,
});

/** Runs scripts in a real browser. Share one: the browser starts on first use, and calls take turns. */
export class Verifier {
  private readonly browser: BrowserName;
  private readonly deadlineMs: number;
  private readonly stage: Stage;
  private readonly referenceRuns = new Map<string, Promise<Trace>>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor({ browser = 'chromium', executablePath, deadlineMs = DEFAULT_DEADLINE_MS }: VerifierOptions = {}) {
    this.browser = browser;
    this.deadlineMs = deadlineMs;
    this.stage = new Stage(browser, executablePath);
  }

  /**
   * Holds a packed file against its reference, in the contest's shim. With no packed file it runs the reference alone,
   * and `same` then means that the reference is fit to be compared with.
   */
  check(reference: string, packed: string | undefined, contest: Contest, plan: CheckPlan = {}): Promise<CheckResult> {
    return this.inTurn(async () => {
      const { code, functions, restore } = instrument(reference);
      const size = sizeOf(plan);
      const frames = plan.frames ? [...new Set(plan.frames)].sort((one, other) => one - other) : DEFAULT_FRAMES;
      const meter = { functions: functions.length, budget: plan.frames ? undefined : WORK_BUDGET };
      const traces: Trace[] = [];
      let outcome: Outcome | undefined;
      let framesCompared = 0;

      try {
        for (const seed of plan.seeds ?? DEFAULT_SEEDS) {
          const input = plan.input ?? defaultInput(seed, size);
          const run = {
            code: reference,
            contest,
            size,
            seed,
            input,
            frames,
            isReference: true,
            deadlineMs: this.deadlineMs,
          };
          const trace = await this.runReference({ ...run, code, meter });
          traces.push(trace);
          if (packed === undefined) continue;
          const reached = trace.samples.map(({ frame }) => frame);
          const found = await this.compare({ ...run, frames: reached }, trace, packed);
          if (found?.verdict !== 'unstable') framesCompared += reached.length;
          outcome = found ?? outcome;
          if (found && found.verdict !== 'unstable') break;
        }
      } catch (error) {
        if (!(error instanceof RunFailure)) throw error;
        outcome = { verdict: `reference-${error.kind}`, message: `The source ${error.reason}.` };
      }

      outcome ??= traces.every(isBlank)
        ? { verdict: 'blank', message: 'The source draws nothing, or one flat colour, so the check proves nothing.' }
        : { verdict: 'same', message: `All ${framesCompared} frames compared are the same.` };
      const thrown = traces.flatMap((trace) => trace.thrown)[0];
      return {
        ...outcome,
        browser: this.browser,
        framesCompared,
        referenceThrown: thrown && restore(thrown),
        neverRan: traces.length ? uncalledFunctions(functions, traces) : [],
        blockedUrls: [...new Set(traces.flatMap((trace) => trace.blockedUrls))],
      };
    });
  }

  /** A PNG of a script at one frame. */
  screenshot(code: string, contest: Contest, options: ScreenshotOptions = {}): Promise<Buffer> {
    const { seed = DEFAULT_SEEDS[0], frame = 10, input = [] } = options;
    const run = { code, contest, size: sizeOf(options), seed, input, frames: [frame], deadlineMs: this.deadlineMs };
    return this.inTurn(() => this.picture({ ...run, isReference: true }, frame));
  }

  /** Times a script's start-up and its first `frames` frames, by the real clock. */
  time(code: string, contest: Contest, options: Partial<Size> & { frames?: number } = {}): Promise<Timing> {
    const run = {
      code,
      contest,
      size: sizeOf(options),
      seed: DEFAULT_SEEDS[0],
      input: [],
      frames: [options.frames ?? 30],
    };
    return this.inTurn(async () => {
      const { timesMs } = await this.stage.run({
        ...run,
        isReference: true,
        isTimed: true,
        deadlineMs: this.deadlineMs,
      });
      const [script, firstFrame = 0, ...later] = timesMs;
      return { startUpMs: script + firstFrame, frameMs: later.sort((one, other) => one - other)[later.length >> 1] };
    });
  }

  /** Ends the browser for good. Calls under way reject with a `BrowserError`. */
  close(): Promise<void> {
    return this.stage.close();
  }

  /** Runs the packed file as `run` ran the reference, and says what is wrong, if anything. */
  private async compare(run: Run, counted: Trace, packed: string): Promise<Outcome | undefined> {
    const packedRun = { ...run, code: packed, isReference: false };
    let actual: Trace;
    try {
      actual = await this.stage.run(packedRun);
    } catch (error) {
      if (!(error instanceof RunFailure)) throw error;
      return { verdict: error.kind, message: `The packed file ${error.reason}.` };
    }
    if (!firstDivergence(counted, actual)) return undefined;

    // Only now is it worth knowing whether the reference, without its counters, even agrees with itself.
    const expected = await this.runReference(run);
    const divergence = firstDivergence(expected, actual);
    if (!divergence) return undefined;
    const wobble = firstDivergence(expected, counted) && firstDivergence(expected, await this.stage.run(run));
    if (wobble && wobble.frame <= divergence.frame) {
      const message = `The source differs from itself at frame ${wobble.frame}, so the check proves nothing.`;
      return { verdict: 'unstable', message };
    }
    return this.explain(run, packedRun, divergence);
  }

  private async explain(run: Run, packedRun: Run, { frame, what, thrown }: Divergence): Promise<Outcome> {
    const where = `at frame ${frame} with seed ${run.seed}`;
    if (what === 'exception') {
      return { verdict: 'throws', message: `Only the packed file throws, ${where}: ${thrown!.message}`, thrown };
    }
    const reference = await this.picture(run, frame);
    const packed = await this.picture(packedRun, frame);
    const mismatch = { seed: run.seed, frame, reference, packed, difference: differenceImage(reference, packed) };
    return { verdict: 'differs', message: `${DIFFERING[what]} ${where}.`, mismatch };
  }

  private async picture(run: Run, frame: number): Promise<Buffer> {
    await this.stage.run({ ...run, frames: [frame] });
    return this.stage.screenshot(run.deadlineMs);
  }

  /** A reference is run once for all its candidates. That holds for one that hangs, too. */
  private async runReference(run: Run): Promise<Trace> {
    const key = JSON.stringify(run);
    if (!this.referenceRuns.has(key)) {
      if (this.referenceRuns.size >= CACHED_RUNS) this.referenceRuns.clear();
      this.referenceRuns.set(key, this.stage.run(run));
    }
    return this.referenceRuns.get(key)!;
  }

  private inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(job);
    this.queue = result.catch(() => {});
    return result;
  }
}
