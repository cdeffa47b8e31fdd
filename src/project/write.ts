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
import { type Settings, targetOf } from '../pipeline/settings.ts';
import type { Target } from '../targets/target.ts';
import { contestNames } from '../targets/targets.ts';
import { recipePath, recipeText } from './recipe-file.ts';
import { readStamp, stampText } from './stamp.ts';

export interface Outputs {
  readonly entry: string;
  /** The page that plays the entry, unless that is a page itself. */
  readonly page?: string;
  readonly reference: string;
}

/** @param stem Each file's path, less its endings. */
export function outputsAt(stem: string, { extension, playerPage }: Target): Outputs {
  return {
    entry: `${stem}.${extension}`,
    ...(playerPage && { page: `${stem}.html` }),
    reference: `${stem}.reference.${extension === 'frag' ? 'frag' : 'js'}`,
  };
}

export const outputPaths = (name: string, settings: Pick<Settings, 'out' | 'contest'>): Outputs =>
  outputsAt(join(settings.out, name), targetOf(settings));

export const stampedFile = ({ page, reference }: Outputs): string => page ?? reference;

/** The text of each file beside the entry, by its path. The last has the stamp. */
export function companionsOf(build: Build, { page, reference }: Outputs): [path: string, text: string][] {
  const player = targetOf(build.settings).playerPage?.(build.program.name, build.file);
  if (page === undefined) return [[reference, `${build.reference}// ${stampText(build)}`]];
  return [
    [reference, build.reference],
    [page, player + stampText(build)],
  ];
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

/** In a folder of sources, a file with an output's name may be the author's own. Ours have a stamp beside them. */
export async function checkNoneIsAuthors({ name, files }: Program, settings: Settings): Promise<void> {
  if (!files.some((file) => identity(dirname(file)) === identity(settings.out))) return;
  const paths = outputPaths(name, settings);
  const ours = new Set<string>();
  // The last build may have been for another venue.
  for (const contest of contestNames) {
    const earlier = outputPaths(name, { ...settings, contest });
    if (await readStamp(stampedFile(earlier))) for (const path of Object.values(earlier)) ours.add(path);
  }
  const foreign = Object.values(paths).find((path) => existsSync(path) && !ours.has(path));
  if (!foreign) return;
  throw new InputError('kilogolf did not write this file, and would overwrite it. Write somewhere else.', foreign);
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
  const paths = outputPaths(build.program.name, build.settings);
  checkOutputs(Object.values(paths), build.program.files);
  await checkNoneIsAuthors(build.program, build.settings);
  await writeWhole(paths.entry, build.file);
  for (const [path, text] of companionsOf(build, paths)) await writeWhole(path, text);
  return { ...report, written: [...Object.values(paths), ...report.written] };
}
