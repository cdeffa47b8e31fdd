export type BrowserName = 'chromium' | 'firefox';

export interface VerifierOptions {
  /** Chromium by default, which also stands for Chrome and Edge. */
  readonly browser?: BrowserName;
  /** Overrides the search for a browser, as `KILOGOLF_CHROMIUM` and `KILOGOLF_FIREFOX` do. */
  readonly executablePath?: string;
  /** How long start-up, or any one frame, may take before it counts as an endless loop. */
  readonly deadlineMs?: number;
}

/** One thing the player does just before a frame. A key is named by its `key` value; `x` and `y` are in pixels. */
export type InputEvent =
  | { readonly frame: number; readonly type: 'keydown' | 'keyup' | 'press'; readonly key: string }
  | { readonly frame: number; readonly type: 'move' | 'down' | 'up' | 'click'; readonly x: number; readonly y: number };

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** What the author can set about a check. Frame 0 is the state after start-up, and 60 frames are a virtual second. */
export interface CheckPlan extends Partial<Size> {
  readonly seeds?: readonly number[];
  /** The frames to compare. By default there are many for a light entry and few for a heavy one. */
  readonly frames?: readonly number[];
  /** Replaces the default keys and pointer. */
  readonly input?: readonly InputEvent[];
}

export interface ScreenshotOptions extends Partial<Size> {
  readonly seed?: number;
  readonly frame?: number;
  /** None by default. */
  readonly input?: readonly InputEvent[];
}

export interface Timing {
  /** From the entry's first statement to the end of its first frame. */
  readonly startUpMs: number;
  /** The median time of a timer or animation callback, drawing included. Absent for a still picture. */
  readonly frameMs?: number;
}

/** An uncaught exception. In a packed file its position is in the unpacked text. */
export interface Thrown {
  readonly message: string;
  readonly frame: number;
  /** Counted from 1. Absent when the browser gives no position. */
  readonly line?: number;
  /** Counted from 0, as source maps do. */
  readonly column?: number;
}

/** A function of the reference, by its offsets there. */
export interface FunctionSpan {
  readonly name: string;
  readonly start: number;
  readonly end: number;
}

/** The first frame at which the two differ, as PNG files. */
export interface Mismatch {
  readonly seed: number;
  readonly frame: number;
  readonly reference: Buffer;
  readonly packed: Buffer;
  readonly difference: Buffer;
}

/**
 * - `same`: the packed file behaves as the reference does.
 * - `differs`, `throws`, `hangs`, `crashes`: the packed file is at fault, so try another candidate.
 * - `blank`: they agree, but the reference shows nothing, so nothing is proved.
 * - `unstable`: the reference differs from itself, so nothing is proved.
 * - `reference-hangs`, `reference-crashes`: the source is at fault.
 */
export type Verdict =
  'same' | 'differs' | 'throws' | 'hangs' | 'crashes' | 'blank' | 'unstable' | 'reference-hangs' | 'reference-crashes';

export interface CheckResult {
  readonly verdict: Verdict;
  /** One sentence for the author. */
  readonly message: string;
  readonly browser: BrowserName;
  /** How many frames were compared, over all seeds. */
  readonly framesCompared: number;
  /** Given with `differs`. */
  readonly mismatch?: Mismatch;
  /** Given with `throws`: what only the packed file threw. */
  readonly thrown?: Thrown;
  /** The first exception of the reference itself, with its position in the reference. */
  readonly referenceThrown?: Thrown;
  /** The outermost functions of the reference that no run reached. */
  readonly neverRan: readonly FunctionSpan[];
  /** Addresses the reference asked for and was refused. */
  readonly blockedUrls: readonly string[];
}

/** No browser could be found or started, or a lone script hung or crashed in it. The message is for the user. */
export class BrowserError extends Error {}
