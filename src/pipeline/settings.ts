import type { Effort } from '../search/types.ts';
import type { Target } from '../targets/target.ts';
import { type ContestName, targets } from '../targets/targets.ts';
import type { BrowserName, CheckPlan } from './check.ts';

export interface Settings {
  readonly contest: ContestName;
  /** In UTF-8 bytes. The contest's limit by default. */
  readonly budget?: number;
  readonly effort: Effort;
  /** Seeds the search. When it is not set, a saved recipe of any seed is replayed. */
  readonly seed?: number;
  /** How long a `deep` search runs. */
  readonly minutes?: number;
  /** Spend a few bytes to keep hot code fast. */
  readonly speedGuard: boolean;
  /** Run the pixel check. */
  readonly verify: boolean;
  readonly browser: BrowserName | 'all';
  /** The browser's executable, when the one found is not the one wanted. With `all` it is Chromium's. */
  readonly browserPath?: string;
  /** The seeds, frames, input and canvas size of the pixel check. */
  readonly check: CheckPlan;
  /** The files that the check's input was read from. */
  readonly inputFiles?: readonly string[];
  /** Use and keep the recipe beside the entry. */
  readonly recipe: boolean;
  /** The folder of the built files. */
  readonly out: string;
}

export const targetOf = ({ contest }: Pick<Settings, 'contest'>): Target => targets[contest];
