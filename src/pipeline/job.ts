import type { Span } from '../base/span.ts';
import type { TaskRunner } from '../search/task.ts';
import type { Golfed } from '../search/types.ts';
import type { Target } from '../targets/target.ts';
import type { Candidate } from './candidate.ts';
import type { CheckResult } from './check.ts';
import type { Program } from './program.ts';
import type { Recipe } from './recipe.ts';
import type { Settings } from './settings.ts';

/** The pixel check. */
export interface Checker {
  /** Throws now, and not after a long search, if a browser that the settings need is missing. */
  require(settings: Settings): Promise<void>;
  /** With no file it runs the reference alone. Code in the `unused` spans does not count as missed. */
  check(
    reference: string,
    file: Uint8Array | undefined,
    settings: Settings,
    unused?: readonly Span[],
  ): Promise<CheckResult>;
}

/** Other people's tools, whose files compete with ours. */
export interface Baselines {
  /** The program as terser leaves it, if terser can read it. */
  minify(program: Program, settings: Settings): Promise<string | undefined>;
  /** What the stock tools make of the program with no help. */
  stock(program: Program, minified: string | undefined, settings: Settings, signal?: AbortSignal): Promise<Candidate[]>;
  /** What another packer makes of the optimiser's text. */
  repack(golfed: Golfed, settings: Settings, signal?: AbortSignal): Promise<Candidate[]>;
  /** Why a stock build might be wrong though its pixels were the same. */
  doubt(program: Program, stock: Candidate, result: CheckResult, target: Target): string | undefined;
}

/** All that a build needs from outside: threads, browsers and other tools. */
export interface Tools {
  /** The version of kilogolf. */
  readonly version: string;
  readonly runTask: TaskRunner;
  readonly checker: Checker;
  readonly baselines: Baselines;
}

export interface BuildRequest {
  readonly program: Program;
  readonly settings: Settings;
  readonly tools: Tools;
  readonly recipe?: Recipe;
  /** Whether the source has been seen to throw. */
  readonly sourceThrows?: boolean;
}

export interface BuildJob extends BuildRequest {
  readonly minified: string | undefined;
}

export interface Progress {
  readonly stage: 'search' | 'rivals' | 'check';
  /** How much of the search is done. A deep search with no time limit has no such figure. */
  readonly fraction?: number;
  /** Given whenever the search has a new best. It has not been checked. */
  readonly best?: Golfed;
}

export interface SearchControls {
  /** Ends a `deep` search, whose best is then checked as usual. At any other effort it cancels the build. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}
