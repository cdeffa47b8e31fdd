import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { InputError, showPath } from '../base/errors.ts';
import { fileError, nearestExisting, writeWhole } from '../load/files.ts';
import type { Build } from '../pipeline/build.ts';
import type { Mismatch } from '../pipeline/check.ts';
import type { Program } from '../pipeline/program.ts';
import type { BuildReport } from '../pipeline/report.ts';
import { targetOf } from '../pipeline/settings.ts';
import { recipePath, recipeText } from './recipe-file.ts';
import { readStamp, stampText } from './stamp.ts';

export interface Outputs {
  readonly entry: string;
  readonly page: string;
  readonly reference: string;
}

export function outputPaths(name: string, folder: string): Outputs {
  const stem = join(folder, name);
  return { entry: `${stem}.js`, page: `${stem}.html`, reference: `${stem}.reference.js` };
}

export function pageOf(build: Build): string {
  return targetOf(build.settings).playerPage(build.program.name, build.file) + stampText(build);
}

/** The same for every path that leads to one file, through links or a file system that ignores case. */
function identity(path: string): string {
  if (!existsSync(path)) return path;
  const { dev, ino } = statSync(path, { bigint: true });
  return `${dev}:${ino}`;
}

function checkWritable(path: string): void {
  const existing = nearestExisting(path);
  const isFolder = statSync(existing).isDirectory();
  if (existing === path && isFolder) throw new InputError('cannot write this file: it is a folder.', path);
  if (existing !== path && !isFolder) throw new InputError('cannot write here: it is not a folder.', existing);
  try {
    accessSync(existing, constants.W_OK);
  } catch (error) {
    throw fileError('write', path, error);
  }
}

/** Refuses, before any long work, outputs that cannot be written or would overwrite a source or each other. */
export function checkOutputs(outputs: readonly string[], sources: readonly string[]): void {
  const sourceOf = new Map(sources.map((source) => [identity(source), source]));
  for (const [index, output] of outputs.entries()) {
    const source = sourceOf.get(identity(output));
    if (source) throw new InputError('this source would be overwritten by the output. Write somewhere else.', source);
    if (outputs.indexOf(output) < index) throw new InputError('two entries would write this file. Rename one.', output);
    checkWritable(output);
  }
}

/** In a folder of sources, a file with an output's name may be the author's own. Ours have a stamped page beside them. */
export async function checkNoneIsAuthors({ name, files }: Program, folder: string): Promise<void> {
  if (!files.some((file) => identity(dirname(file)) === identity(folder))) return;
  const paths = outputPaths(name, folder);
  const existing = Object.values(paths).find((path) => existsSync(path));
  if (!existing || (await readStamp(paths.page))) return;
  throw new InputError('kilogolf did not write this file, and would overwrite it. Write somewhere else.', existing);
}

/** Saves both frames and their difference, in a temporary folder so that they are never committed or served. */
export async function saveMismatch(name: string, mismatch: Mismatch | undefined): Promise<string[]> {
  if (!mismatch) return [];
  const folder = await mkdtemp(join(tmpdir(), 'kilogolf-'));
  return Promise.all(
    (['reference', 'packed', 'difference'] as const).map(async (picture) => {
      const path = join(folder, `${name}.${picture}.png`);
      await writeWhole(path, mismatch[picture]);
      return path;
    }),
  );
}

/** Saves the recipe and the pictures of a mismatch, if the build has them, and adds that to its report. */
export async function saveFindings({ program, recipe, mismatch, report }: Build): Promise<BuildReport> {
  const saved = { ...report, mismatchFiles: await saveMismatch(program.name, mismatch) };
  if (!recipe) return saved;
  const path = recipePath(program.path);
  try {
    await writeWhole(path, recipeText(recipe));
    return { ...saved, written: [path] };
  } catch (error) {
    // Sources may be read-only, and the entry is good without its recipe.
    const message = `No recipe was saved as ${showPath(path)}: ${(error as InputError).problem}`;
    return { ...saved, warnings: [...saved.warnings, { message }] };
  }
}

/** Writes the entry, its page, its reference and its recipe, unless it failed the pixel check. */
export async function writeBuild(build: Build): Promise<BuildReport> {
  const report = await saveFindings(build);
  if (!build.isSound) return report;
  const paths = outputPaths(build.program.name, build.settings.out);
  checkOutputs(Object.values(paths), build.program.files);
  await checkNoneIsAuthors(build.program, build.settings.out);
  await writeWhole(paths.reference, build.reference);
  await writeWhole(paths.entry, build.file);
  await writeWhole(paths.page, pageOf(build));
  return { ...report, written: [paths.entry, paths.page, paths.reference, ...report.written] };
}
