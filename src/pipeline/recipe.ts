import type { Packer } from '../compress/compressor.ts';
import { type Decisions, type Effort, EFFORTS } from '../search/types.ts';
import type { Maker } from './candidate.ts';
import type { Program } from './program.ts';
import type { Settings } from './settings.ts';

export const RECIPE_FORMAT = 1;

/** What a long search decided, and what came of it. It holds no code. */
export interface Recipe {
  readonly format: typeof RECIPE_FORMAT;
  /** The version of kilogolf that made it. */
  readonly tool: string;
  /** The program's fingerprint. */
  readonly source: string;
  readonly contest: string;
  /** Left out for `auto`. */
  readonly packer?: Packer;
  readonly speedGuard: boolean;
  /** Left out when it is off. */
  readonly hashMethods?: true;
  readonly effort: Effort;
  readonly seed: number;
  /** The size of the entry, and whose it was. */
  readonly bytes: number;
  readonly maker: Maker;
  /** The size of the stock build, which is slow to make again. */
  readonly stock?: number;
  /** A hash of what the decisions gave. A replay that gives something else comes from a changed optimiser. */
  readonly outcome: string;
  readonly decisions: Decisions;
}

/** Whether the recipe was made from this source, for the same contest, packer, speed and method names. */
export function isRecipeFor(recipe: Recipe, program: Program, settings: Settings): boolean {
  const { source, contest, packer = 'auto', speedGuard, hashMethods = false } = recipe;
  return (
    source === program.fingerprint &&
    contest === settings.contest &&
    packer === settings.packer &&
    speedGuard === settings.speedGuard &&
    hashMethods === settings.hashMethods
  );
}

export function isMoreEffort(effort: Effort, than: Effort): boolean {
  return EFFORTS.indexOf(effort) > EFFORTS.indexOf(than);
}

/** Whether the search that the settings ask for has been done already. A deep one never has. */
export function answers(recipe: Recipe, { effort, seed = recipe.seed }: Settings): boolean {
  return effort !== 'deep' && !isMoreEffort(effort, recipe.effort) && seed === recipe.seed;
}

/** Whether this source was seen to throw when the recipe was made. */
export function recallsThrow(recipe: Recipe | undefined, program: Program): boolean {
  return recipe?.source === program.fingerprint && recipe.decisions.sourceThrows === true;
}
