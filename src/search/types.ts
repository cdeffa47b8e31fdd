import type { Packed } from '../compress/compressor.ts';
import type { CompressorName } from '../compress/compressors.ts';
import type { Source } from '../js/read/source.ts';
import type { GiveUp } from '../text/steps.ts';
import type { SavedSpelling } from './spelling/spelled.ts';

export const EFFORTS = ['quick', 'normal', 'deep'] as const;
export type Effort = (typeof EFFORTS)[number];

/** The decisions of a search, as plain JSON. Only the optimiser reads inside it. */
export interface Decisions {
  /** The steps taken, in order. */
  readonly structure: readonly string[];
  /** Null for a text that had to stay as it is. */
  readonly spelling: SavedSpelling | null;
  /** Left out for the dictionary, as the first release had no other. */
  readonly compressor?: CompressorName;
  /** Given when the search had that knowledge. */
  readonly sourceThrows?: true;
}

/** All that a search's result depends on, apart from where it starts. It can be sent to another thread. */
export interface Job extends Source {
  /** Those that may be used. The first is the one to try first. */
  readonly compressors: readonly CompressorName[];
  readonly effort: Effort;
  readonly seed: number;
}

export interface GolfRequest extends Job {
  /** The size that a result would have as an entry. By default it is that of its packed file. */
  readonly measure?: (golfed: Golfed) => number;
  /** Earlier decisions: `replay` applies them without searching, `warm` searches on from them. */
  readonly start?: { readonly decisions: Decisions; readonly mode: 'replay' | 'warm' };
  /** Ends the search early, which then returns its best so far. A `deep` search ends no other way. */
  readonly signal?: AbortSignal;
  /** `fraction` is absent in a `deep` search. `best` is given whenever the best has improved. */
  readonly onProgress?: (progress: { fraction?: number; best?: Golfed }) => void;
}

/** A program as the optimiser leaves it. */
export interface Golfed {
  /** The golfed program before packing. */
  readonly text: string;
  /** For each UTF-16 unit of `text`, the offset in the request's code that it came from, or -1. */
  readonly origins: readonly number[];
  /** Elements that the page must hold before the text runs. */
  readonly markup: string;
  readonly compressor: CompressorName;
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
  readonly results: readonly Golfed[];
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
