import type { Packed } from '../pack/types.ts';
import type { GiveUp } from './read/give-ups.ts';

export type Effort = 'quick' | 'normal' | 'deep';

/** A place where the author allows any of several expressions. */
export interface Hint {
  /** Names the hint across edits: module, function and ordinal. */
  readonly key: string;
  /** The span of the code that holds the first option. */
  readonly start: number;
  readonly end: number;
  /** Source text of each allowed expression. The first is the author's own. */
  readonly options: readonly string[];
}

/** The decisions of a search, as plain JSON. Only the optimiser reads inside it. */
export interface Decisions {
  /** The steps taken, in order. */
  readonly structure: readonly string[];
  readonly spelling: unknown;
  /** Given when the search had that knowledge. */
  readonly sourceThrows?: true;
}

export interface GolfRequest {
  /** A `module` is a bundle's top-level statements, with no import, export or wrapper. A `script` is any sloppy script. */
  readonly code: string;
  readonly kind: 'module' | 'script';
  /** Where each source file starts in `code`, in order, so that decisions survive edits to other files. */
  readonly modules: readonly { readonly name: string; readonly start: number }[];
  readonly hints: readonly Hint[];
  /** The names the contest's shim takes, and what each holds. */
  readonly shimGlobals: Readonly<
    Record<string, 'canvas' | 'body' | 'context2d' | 'webgl' | 'document' | 'locked' | 'other'>
  >;
  /** The newest syntax the output may use, as a year. */
  readonly ecmaVersion: number;
  readonly effort: Effort;
  readonly seed: number;
  /** Whether to spend a few bytes to keep hot code fast. */
  readonly speedGuard: boolean;
  /** The source was seen to throw, so nothing may be assumed not to. */
  readonly sourceThrows?: boolean;
  /** Rewrites to leave out, for finding the one at fault after a mismatch. */
  readonly withoutRewrites?: readonly string[];
  /** Earlier decisions: `replay` applies them without searching, `warm` searches on from them. */
  readonly start?: { readonly decisions: Decisions; readonly mode: 'replay' | 'warm' };
  /** Ends the search early, which then returns its best so far. A `deep` search ends no other way. */
  readonly signal?: AbortSignal;
  /** `fraction` is absent in a `deep` search. `best` is given whenever the best has improved. */
  readonly onProgress?: (progress: { fraction?: number; best?: Candidate }) => void;
}

/** The part of a request that can be sent to another thread. */
export type Job = Omit<GolfRequest, 'start' | 'signal' | 'onProgress'>;

export interface Candidate {
  /** The golfed program before packing. */
  readonly text: string;
  /** For each UTF-16 unit of `text`, the offset in the request's code that it came from, or -1. */
  readonly origins: readonly number[];
  readonly packed: Packed;
  /** Names that any other packer of `text` must leave alone. */
  readonly reservedNames: readonly string[];
  /** How often each rewrite was applied. */
  readonly rewrites: Readonly<Record<string, number>>;
  /** The option taken for each hint, by key. The reference must take the same. */
  readonly picks: Readonly<Record<string, number>>;
  readonly decisions: Decisions;
}

export interface GolfResult {
  /** The best first, then more cautious fallbacks. */
  readonly candidates: readonly Candidate[];
  /** How many of the starting decisions no longer applied. */
  readonly droppedDecisions: number;
  readonly giveUps: readonly GiveUp[];
  readonly faults: readonly RewriteFault[];
}

/** A rewrite that threw. The search goes on without that step, so the entry is right but may be larger. */
export interface RewriteFault {
  readonly rewrite: string;
  readonly message: string;
  readonly count: number;
}

/** The code cannot be golfed as asked, because of what stands at `offset`. */
export class GolfError extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}
