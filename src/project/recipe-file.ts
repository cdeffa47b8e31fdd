import { existsSync } from 'node:fs';
import { format, parse } from 'node:path';
import * as v from 'valibot';
import { InputError } from '../base/errors.ts';
import { PACKERS } from '../compress/compressor.ts';
import { readText } from '../load/files.ts';
import { type Recipe, RECIPE_FORMAT } from '../pipeline/recipe.ts';
import { EFFORTS } from '../search/types.ts';
import { isIntact, seal, type Sealed } from './recipe-checksum.ts';

const SCHEMA = v.object({
  format: v.literal(RECIPE_FORMAT),
  tool: v.string(),
  source: v.string(),
  contest: v.string(),
  packer: v.optional(v.picklist(PACKERS)),
  speedGuard: v.boolean(),
  hashMethods: v.optional(v.literal(true)),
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
  const { checksum, keys, ...recipe } = json as Recipe & Sealed;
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
