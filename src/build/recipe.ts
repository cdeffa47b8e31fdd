import { existsSync } from 'node:fs';
import { format, parse } from 'node:path';
import * as v from 'valibot';
import type { Decisions, Effort } from '../golf/types.ts';
import type { Maker } from './contender.ts';
import { InputError } from './errors.ts';
import { readText } from './files.ts';
import type { Program } from './program.ts';
import { isIntact, seal } from './recipe-checksum.ts';
import { EFFORTS, type Settings } from './settings.ts';

export const RECIPE_FORMAT = 1;

/** What a long search decided, and what came of it. It holds no code. */
export interface Recipe {
  readonly format: typeof RECIPE_FORMAT;
  /** The version of kilogolf that made it. */
  readonly tool: string;
  /** The program's fingerprint. */
  readonly source: string;
  readonly contest: string;
  readonly speedGuard: boolean;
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

const SCHEMA = v.object({
  format: v.literal(RECIPE_FORMAT),
  tool: v.string(),
  source: v.string(),
  contest: v.string(),
  speedGuard: v.boolean(),
  effort: v.picklist(EFFORTS),
  seed: v.number(),
  bytes: v.number(),
  maker: v.picklist(['kilogolf', 'regpack', 'stock', 'input']),
  stock: v.optional(v.number()),
  outcome: v.string(),
  checksum: v.string(),
  keys: v.optional(v.literal('sorted')),
  decisions: v.looseObject({ structure: v.array(v.string()), spelling: v.unknown() }),
});

export function recipePath(entryFile: string): string {
  const { dir, name } = parse(entryFile);
  return format({ dir, name, ext: '.recipe.json' });
}

function damagedRecipe(entryFile: string, reason: string): InputError {
  const advice = 'Restore it, or delete it to search afresh.';
  return new InputError(`this recipe is damaged (${reason}). ${advice}`, recipePath(entryFile));
}

export async function readRecipe(entryFile: string): Promise<Recipe | undefined> {
  const file = recipePath(entryFile);
  if (!existsSync(file)) return undefined;
  const text = await readText(file);
  let json: { format?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch {
    throw damagedRecipe(entryFile, 'it is not valid JSON');
  }
  if (typeof json?.format === 'number' && json.format > RECIPE_FORMAT) {
    const problem = `this recipe has format ${json.format}, and this kilogolf reads format ${RECIPE_FORMAT}.`;
    throw new InputError(`${problem} Upgrade kilogolf, or pass --no-recipe.`, file);
  }
  const result = v.safeParse(SCHEMA, json);
  if (!result.success) {
    throw damagedRecipe(entryFile, `${v.getDotPath(result.issues[0]) ?? 'its content'} is missing or wrong`);
  }
  const { checksum, keys, ...recipe } = json as v.InferInput<typeof SCHEMA>;
  if (!isIntact({ checksum, keys, decisions: recipe.decisions })) {
    throw damagedRecipe(entryFile, 'its decisions do not match their checksum');
  }
  return recipe;
}

/** The decisions stay on one line: nobody reads them, and they would swamp a diff. */
export function recipeText(recipe: Recipe): string {
  const { decisions, ...facts } = recipe;
  const fields = Object.entries({ ...facts, ...seal(decisions) }).filter(([, value]) => value !== undefined);
  return `{\n${fields.map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`).join(',\n')}\n}\n`;
}

/** Whether the recipe was made from this source, for the same contest and speed. */
export function isRecipeFor(recipe: Recipe, program: Program, settings: Settings): boolean {
  const { source, contest, speedGuard } = recipe;
  return source === program.fingerprint && contest === settings.contest && speedGuard === settings.speedGuard;
}

export function isMoreEffort(effort: Effort, than: Effort): boolean {
  return EFFORTS.indexOf(effort) > EFFORTS.indexOf(than);
}

/** Whether the search that the settings ask for has been done already. A deep one never has. */
export function answers(recipe: Recipe, { effort, seed = recipe.seed }: Settings): boolean {
  return effort !== 'deep' && !isMoreEffort(effort, recipe.effort) && seed === recipe.seed;
}
