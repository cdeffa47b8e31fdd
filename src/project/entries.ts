import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { InputError, showPath } from '../base/errors.ts';
import type { Settings } from '../pipeline/settings.ts';
import { entryName } from './entry-names.ts';
import { type Options, resolveSettings } from './settings/resolve.ts';

export interface Entry {
  readonly name: string;
  /** Absolute. */
  readonly path: string;
  readonly settings: Settings;
}

const MODULE_EXTENSIONS = ['.ts', '.js', '.mts', '.mjs'];

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

function entriesIn(folder: string): string[] {
  if (!existsSync(folder) || isFile(folder)) return [];
  return readdirSync(folder)
    .filter((name) => !name.startsWith('.') && !name.endsWith('.d.ts'))
    .sort()
    .map((name) => (extname(name) === '.ts' ? join(folder, name) : join(folder, name, 'main.ts')))
    .filter(isFile);
}

/** A spec is an entry's name, a module's path, or a folder that holds a `main` module. */
function pathsOf(spec: string, cwd: string): string[] {
  const modulesAt = (stem: string): string[] => MODULE_EXTENSIONS.map((extension) => stem + extension).filter(isFile);
  const path = resolve(cwd, spec);
  if (MODULE_EXTENSIONS.includes(extname(spec)) && isFile(path)) return [path];

  const stem = join(cwd, 'entries', spec);
  const named = basename(spec) === spec ? [...modulesAt(stem), ...modulesAt(join(stem, 'main'))] : [];
  const found = named.length > 0 ? named : [...modulesAt(join(path, 'main')), ...modulesAt(path)].slice(0, 1);
  if (found.length > 0) return found;

  if (isFile(path)) throw new InputError('an entry must be a .ts or .js module.', spec);
  const known = entriesIn(join(cwd, 'entries')).map(entryName);
  throw new InputError(
    `no such file or entry.${known.length > 0 ? ` The entries are ${known.join(', ')}.` : ''}`,
    spec,
  );
}

function checkNamesDiffer(paths: readonly string[]): void {
  const seen = new Map<string, string>();
  for (const path of paths) {
    // Many file systems ignore case, and there the outputs would overwrite each other.
    const name = entryName(path).toLowerCase();
    const twin = seen.get(name);
    if (twin) throw new InputError(`this entry has the same name, '${name}', as ${showPath(twin)}. Rename one.`, path);
    seen.set(name, path);
  }
}

/** The entries that `specs` name, each with its settings. With no spec, all those in `entries/`. */
export async function findEntries(specs: readonly string[] = [], options: Options = {}): Promise<Entry[]> {
  const cwd = resolve(options.cwd ?? '.');
  const found = specs.length > 0 ? specs.flatMap((spec) => pathsOf(spec, cwd)) : entriesIn(join(cwd, 'entries'));
  if (found.length === 0) {
    throw new InputError(
      'there is no entries/*.ts or entries/*/main.ts here. Name a module, or run `kilogolf init DIR`.',
    );
  }
  const paths = [...new Set(found)];
  checkNamesDiffer(paths);
  return Promise.all(
    paths.map(async (path) => {
      const name = entryName(path);
      return { name, path, settings: await resolveSettings(name, dirname(path), options) };
    }),
  );
}
