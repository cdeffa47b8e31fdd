import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import * as v from 'valibot';
import { InputError } from '../../base/errors.ts';
import { PACKERS } from '../../compress/compressor.ts';
import { readText } from '../../load/files.ts';
import { parseJson } from '../../load/parse.ts';
import { compressorsOf, type Settings } from '../../pipeline/settings.ts';
import { EFFORTS } from '../../search/types.ts';
import { contestNames } from '../../targets/targets.ts';
import { possibleEntryNames } from '../entry-names.ts';
import { CHECK_SCHEMA, type CheckSettings, readPlan, scriptFiles } from './check-settings.ts';
import { anObject, firstProblem, oneOf, placeOfKey, type SchemaProblem, settingsSchema } from './schema.ts';
import { closest, didYouMean } from './suggest.ts';

/** Settings as their author writes them. */
type Overrides = Partial<Omit<Settings, 'check' | 'inputFiles' | 'frame'>> & { readonly check?: CheckSettings };

/** Overrides the settings in `package.json`. Paths are relative to `cwd`. */
export type Options = Overrides & { readonly cwd?: string };

export const BROWSERS: readonly Settings['browser'][] = ['chromium', 'firefox', 'all'];

/** A timer cannot wait much longer. */
const MAX_MINUTES = 30_000;

const DEFAULTS: Settings = {
  contest: 'js1k',
  packer: 'auto',
  effort: 'normal',
  speedGuard: true,
  hashMethods: false,
  verify: true,
  browser: 'chromium',
  check: {},
  recipe: true,
  out: 'dist',
};

function numberThat(holds: (value: number) => boolean, message: string): v.GenericSchema {
  return v.custom((value) => typeof value === 'number' && holds(value), message);
}

const flag = v.boolean('must be true or false.');
const path = v.pipe(v.string('must be a path.'), v.nonEmpty('must be a path.'));

const FIELDS: Record<keyof Overrides, v.GenericSchema> = {
  contest: oneOf(contestNames),
  budget: numberThat((bytes) => Number.isSafeInteger(bytes) && bytes > 0, 'must be a whole number of bytes above 0.'),
  packer: oneOf(PACKERS),
  effort: oneOf(EFFORTS),
  seed: numberThat(Number.isSafeInteger, 'must be a whole number.'),
  minutes: numberThat((minutes) => minutes > 0 && minutes <= MAX_MINUTES, `must be above 0, up to ${MAX_MINUTES}.`),
  speedGuard: flag,
  hashMethods: flag,
  verify: flag,
  browser: oneOf(BROWSERS),
  browserPath: path,
  check: CHECK_SCHEMA,
  recipe: flag,
  out: path,
};

const ENTRY_SCHEMA = settingsSchema(FIELDS);
const ENTRY_NAME = v.custom<string>(
  (key) => !/[/\\]|\.m?[jt]s$/.test(String(key)),
  "must be an entry's name, with no folder or extension.",
);
const ENTRIES = v.pipe(anObject, v.record(ENTRY_NAME, ENTRY_SCHEMA) as v.GenericSchema<object>);
const PROJECT_SCHEMA = settingsSchema({ ...FIELDS, entries: ENTRIES });

const PROJECT_KEY = 'kilogolf';
/** What `pack` calls a script that has no file. */
const FILELESS_NAMES = ['stdin', 'script'];

type ProjectSettings = Overrides & { readonly entries?: Readonly<Record<string, Overrides>> };

export function nearestManifest(folder: string): string | undefined {
  const file = join(folder, 'package.json');
  if (existsSync(file)) return file;
  return dirname(folder) === folder ? undefined : nearestManifest(dirname(folder));
}

/** An entry may be built by its path from anywhere in the project, so any script there can answer to a key. */
function strayEntryKey({ entries = {} }: ProjectSettings, name: string, root: string): SchemaProblem | undefined {
  const stray = new Set(Object.keys(entries).filter((key) => key !== name && !FILELESS_NAMES.includes(key)));
  const names = [name];
  for (const found of possibleEntryNames(root)) {
    stray.delete(found);
    if (stray.size === 0) break;
    names.push(found);
  }
  const [key] = stray;
  if (key === undefined) return undefined;
  const advice = didYouMean(closest(key, names)) || " Give it an entry's name, or remove it.";
  return { keys: ['entries', key], message: `names no entry of this project.${advice}` };
}

async function readProjectSettings(file: string, name: string): Promise<ProjectSettings> {
  const text = await readText(file);
  const manifest: Record<string, ProjectSettings | undefined> = Object(parseJson(text, file));
  const misspelt = Object.keys(manifest).find((key) => key !== PROJECT_KEY && closest(key, [PROJECT_KEY]));
  if (misspelt) {
    throw new InputError(
      `nothing reads the key ${misspelt}.${didYouMean(PROJECT_KEY)}`,
      placeOfKey(file, text, [misspelt]),
    );
  }
  const settings = manifest[PROJECT_KEY] ?? {};
  const problem = firstProblem(PROJECT_SCHEMA, settings) ?? strayEntryKey(settings, name, dirname(file));
  if (!problem) return settings;
  const keys = [PROJECT_KEY, ...problem.keys];
  throw new InputError(`the setting ${keys.join('.')} ${problem.message}`, placeOfKey(file, text, keys));
}

function override(base: Settings, changes: Overrides, folder: string): Settings {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const { check = {} } = changes;
  return {
    ...base,
    ...Object.fromEntries(given),
    check: { ...base.check, ...readPlan(check, folder) },
    inputFiles: check.input === undefined ? base.inputFiles : scriptFiles(check, folder),
    out: changes.out === undefined ? base.out : resolve(folder, changes.out),
  };
}

/** The defaults, then the `package.json` nearest to `folder`, then its part for this entry, then the options. */
export async function resolveSettings(name: string, folder: string, options: Options = {}): Promise<Settings> {
  const { cwd = process.cwd(), ...given } = options;
  const problem = firstProblem(ENTRY_SCHEMA, given);
  if (problem) throw new InputError(`the option ${problem.keys.join('.')} ${problem.message}`);

  let settings: Settings = { ...DEFAULTS, out: resolve(cwd, DEFAULTS.out) };
  const manifest = nearestManifest(resolve(cwd, folder));
  if (manifest) {
    const { entries = {}, ...common } = await readProjectSettings(manifest, name);
    settings = override(settings, common, dirname(manifest));
    if (Object.hasOwn(entries, name)) settings = override(settings, entries[name], dirname(manifest));
  }
  settings = override(settings, given, cwd);
  // A packer that the venue does not allow is refused before any entry is built.
  compressorsOf(settings);
  return settings;
}
