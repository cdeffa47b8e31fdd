import type { InputEvent, Thrown } from '../types.ts';
import type { PageParts } from './parts.ts';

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

/**
 * Takes over the page before the entry starts, then plays it frame by frame.
 *
 * It reports on the console, which works whatever the entry has done to the page's globals: `kilogolf:` now and then
 * as a sign of life, and at the end the same followed by the trace, or by why there is none, as JSON. It returns the
 * counters in which instrumented code adds up its work: all loops first, then each function.
 */
export function startRunner(parts: PageParts, settings: RunSettings): Float64Array {
  const PULSE_MS = 250;
  // With fewer frames than this behind it, a run may overspend its budget, the more the fewer they are.
  const WANTED_FRAMES = 24;
  const { debug } = console;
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

  parts.watchFaults((fault) => {
    if (trace.thrown.at(-1)?.frame !== frame) trace.thrown.push({ ...fault, frame });
  });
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
  addEventListener('shimstarted', () => {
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

  async function playAll(): Promise<void> {
    await clock.settle();
    const startUpWork = work();
    for (let pulse = 0; ; await playFrame()) {
      await camera.imagesLoaded();
      const isSpent = (work() - startUpWork) * min(frame / WANTED_FRAMES, 1) > (settings.meter?.budget ?? Infinity);
      const isOver = isSpent || frame === settings.frames.at(-1);
      if (isOver || settings.frames.includes(frame)) {
        await clock.settle();
        trace.samples.push(sample());
      }
      if (isOver) return debug(`kilogolf:${JSON.stringify({ ...trace, work: [...counts.subarray(1)] })}`);
      if (clock.realNow() > pulse) {
        pulse = clock.realNow() + PULSE_MS;
        debug('kilogolf:');
      }
    }
  }
  addEventListener('load', () => playAll().catch((error) => debug(`kilogolf:${JSON.stringify(`${error}`)}`)), {
    once: true,
  });

  return counts;
}
