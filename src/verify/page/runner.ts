import type { InputEvent, Thrown } from '../types.ts';
import type { installCamera } from './camera.ts';
import type { installClock } from './clock.ts';
import type { confine } from './confine.ts';
import type { createHasher } from './hash.ts';
import type { meterDrawing } from './meter.ts';
import type { createPlayer } from './player.ts';
import type { seedRandom } from './random.ts';
import type { recordSound } from './sound.ts';

export interface RunSettings {
  readonly seed: number;
  readonly input: readonly InputEvent[];
  /** The frames to capture, in order. The run ends at the last. */
  readonly frames: readonly number[];
  /** For an instrumented reference: how many functions it has, and the work at which to end the run early. */
  readonly meter?: { readonly functions: number; readonly budget?: number };
  readonly isTimed?: boolean;
}

export interface Sample {
  readonly frame: number;
  readonly pixels: string;
  /** The document, its styles, and any dialogs so far. */
  readonly page: string;
  readonly sound: string;
  readonly isFlat: boolean;
}

export interface Trace {
  /** The shim before the entry ran. */
  empty?: Sample;
  readonly samples: Sample[];
  /** The first exception of each frame that had one. */
  readonly thrown: Thrown[];
  readonly blockedUrls: string[];
  /** Start-up, then the time per callback of each frame that ran one. */
  readonly timesMs: number[];
  /** The work done by each instrumented function. */
  readonly work: number[];
}

export interface RunnerParts {
  readonly installCamera: typeof installCamera;
  readonly installClock: typeof installClock;
  readonly confine: typeof confine;
  readonly createHasher: typeof createHasher;
  readonly meterDrawing: typeof meterDrawing;
  readonly createPlayer: typeof createPlayer;
  readonly seedRandom: typeof seedRandom;
  readonly recordSound: typeof recordSound;
}

export interface Runner {
  /** Where instrumented code adds up its work: all loops first, then each function. */
  readonly counts: Float64Array;
  /** Runs on for a moment, so that the caller can tell slow from stuck. Gives the trace as JSON once it is over. */
  readonly resume: () => Promise<string | undefined>;
}

/** Takes over the page before the entry starts, then plays it frame by frame. */
export function startRunner(parts: RunnerParts, settings: RunSettings): Runner {
  const SLICE_MS = 250;
  // With fewer frames than this behind it, a run may overspend its budget, the more the fewer they are.
  const WANTED_FRAMES = 24;
  const { stringify } = JSON;
  const { min } = Math;

  const clock = parts.installClock();
  const camera = parts.installCamera(parts.createHasher);
  const play = parts.createPlayer();
  const [dialogs, sound] = [parts.createHasher(), parts.createHasher()];
  parts.seedRandom(settings.seed);
  parts.confine(dialogs);
  parts.recordSound(clock, sound);

  const counts = new Float64Array(1 + (settings.meter?.functions ?? 0));
  const drawingWork = settings.meter ? parts.meterDrawing() : () => 0;
  const work = (): number => counts.reduce((sum, count) => sum + count, drawingWork());

  const trace: Trace = { samples: [], thrown: [], blockedUrls: [], timesMs: [], work: [] };
  let frame = 0;

  function noteThrown(message: string, line?: number, column?: number): void {
    if (trace.thrown.at(-1)?.frame !== frame) trace.thrown.push({ message, frame, line, column });
  }
  addEventListener('error', ({ message, lineno, colno }) => {
    noteThrown(message.replace(/^Uncaught /, ''), lineno || undefined, lineno ? colno - 1 : undefined);
  });
  addEventListener('unhandledrejection', ({ reason }) => noteThrown(`${reason}`));
  addEventListener('securitypolicyviolation', ({ blockedURI }) => {
    if (!trace.blockedUrls.includes(blockedURI)) trace.blockedUrls.push(blockedURI);
  });

  function sample(): Sample {
    const { pixels, page, isFlat } = camera.capture();
    return { frame, pixels, page: page + dialogs.digest(), sound: sound.digest(), isFlat };
  }

  let started = 0;
  addEventListener('shimready', () => {
    if (settings.meter) trace.empty = sample();
    started = clock.realNow();
  });
  addEventListener('DOMContentLoaded', () => {
    if (!settings.isTimed) return;
    camera.flush();
    trace.timesMs.push(clock.realNow() - started);
  });

  async function playFrame(): Promise<void> {
    frame++;
    for (const action of settings.input) {
      if (action.frame !== frame) continue;
      play(action);
      await clock.settle();
    }
    const before = clock.realNow();
    const callbacks = await clock.advance();
    if (callbacks && settings.isTimed) {
      camera.flush();
      trace.timesMs.push((clock.realNow() - before) / callbacks);
    }
  }

  let startUpWork: number | undefined;
  async function resume(): Promise<string | undefined> {
    for (const sliceEnd = clock.realNow() + SLICE_MS; clock.realNow() < sliceEnd; ) {
      if (startUpWork === undefined) startUpWork = work();
      else await playFrame();
      await camera.imagesLoaded();

      const isSpent = (work() - startUpWork) * min(frame / WANTED_FRAMES, 1) > (settings.meter?.budget ?? Infinity);
      const isOver = isSpent || frame === settings.frames.at(-1);
      if (isOver || settings.frames.includes(frame)) {
        await clock.settle();
        trace.samples.push(sample());
      }
      if (isOver) return stringify({ ...trace, work: [...counts.subarray(1)] });
    }
    return undefined;
  }

  return { counts, resume };
}
