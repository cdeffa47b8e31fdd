import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { type AnyNode, parseExpressionAt } from 'acorn';
import * as v from 'valibot';
import { type ContestName, contestNames } from '../contest/contests.ts';
import type { Effort } from '../golf/types.ts';
import { planProblem } from '../verify/plan.ts';
import type { BrowserName, CheckPlan } from '../verify/types.ts';
import { InputError } from './errors.ts';
import { readText } from './files.ts';
import { placeInText } from './lines.ts';
import { parseJson } from './parse.ts';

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
  /** Use and keep the recipe beside the entry. */
  readonly recipe: boolean;
  /** The folder of the built files. */
  readonly out: string;
}

/** Overrides the settings in `package.json`. Paths are relative to `cwd`. */
export type Options = Partial<Settings> & { readonly cwd?: string };

export const EFFORTS: readonly Effort[] = ['quick', 'normal', 'deep'];
export const BROWSERS: readonly Settings['browser'][] = ['chromium', 'firefox', 'all'];

/** A timer cannot wait much longer. */
const MAX_MINUTES = 30_000;

const DEFAULTS: Settings = {
  contest: 'js1k',
  effort: 'normal',
  speedGuard: true,
  verify: true,
  browser: 'chromium',
  check: {},
  recipe: true,
  out: 'dist',
};

function oneOf(values: readonly string[]): v.GenericSchema {
  return v.picklist(values, `must be one of ${values.join(', ')}`);
}

function numberThat(holds: (value: number) => boolean, message: string): v.GenericSchema {
  return v.custom((value) => typeof value === 'number' && holds(value), message);
}

const flag = v.boolean('must be true or false');
const path = v.pipe(v.string('must be a path'), v.nonEmpty('must be a path'));

const FIELDS: Record<keyof Settings, v.GenericSchema> = {
  contest: oneOf(contestNames),
  budget: numberThat((bytes) => Number.isSafeInteger(bytes) && bytes > 0, 'must be a whole number of bytes above 0'),
  effort: oneOf(EFFORTS),
  seed: numberThat(Number.isSafeInteger, 'must be a whole number'),
  minutes: numberThat((minutes) => minutes > 0 && minutes <= MAX_MINUTES, `must be above 0, up to ${MAX_MINUTES}`),
  speedGuard: flag,
  verify: flag,
  browser: oneOf(BROWSERS),
  browserPath: path,
  check: v.custom(
    (plan) => planProblem(plan) === undefined,
    ({ input }) => `is not right: ${planProblem(input)!.replace(/\.$/, '')}`,
  ),
  recipe: flag,
  out: path,
};

function settingsSchema(fields: Record<string, v.GenericSchema>): v.GenericSchema {
  const unknown = `is unknown. The settings are ${Object.keys(fields).join(', ')}`;
  return v.pipe(
    v.custom<object>((value) => typeof value === 'object' && !!value && !Array.isArray(value), 'must be an object'),
    v.partial(v.strictObject(fields, unknown)) as v.GenericSchema<object>,
  );
}

const ENTRY_SCHEMA = settingsSchema(FIELDS);
const ENTRY_NAME = v.custom<string>(
  (key) => !/[/\\]|\.m?[jt]s$/.test(String(key)),
  "must be an entry's name, with no folder or extension",
);
const PROJECT_SCHEMA = settingsSchema({ ...FIELDS, entries: v.record(ENTRY_NAME, ENTRY_SCHEMA, 'must be an object') });

type ProjectSettings = Partial<Settings> & { readonly entries?: Readonly<Record<string, Partial<Settings>>> };

function firstProblem(schema: v.GenericSchema, value: unknown): { keys: string[]; message: string } | undefined {
  const [issue] = v.safeParse(schema, value).issues ?? [];
  return issue && { keys: (issue.path ?? []).map(({ key }) => String(key)), message: issue.message };
}

/** Where a chain of keys ends in some JSON. */
function offsetOfKey(json: string, keys: readonly string[]): number {
  let node: AnyNode = parseExpressionAt(json, 0, { ecmaVersion: 'latest' });
  let offset = 0;
  for (const key of keys) {
    const fields: AnyNode[] = node.type === 'ObjectExpression' ? node.properties : [];
    const field = fields.findLast((each) => each.type === 'Property' && 'value' in each.key && each.key.value === key);
    if (field?.type !== 'Property') break;
    [node, offset] = [field.value, field.start];
  }
  return offset;
}

function nearestManifest(folder: string): string | undefined {
  const file = join(folder, 'package.json');
  if (existsSync(file)) return file;
  return dirname(folder) === folder ? undefined : nearestManifest(dirname(folder));
}

async function readProjectSettings(file: string): Promise<ProjectSettings> {
  const text = await readText(file);
  const settings = (parseJson(text, file) as { kilogolf?: ProjectSettings } | null)?.kilogolf ?? {};
  const problem = firstProblem(PROJECT_SCHEMA, settings);
  if (!problem) return settings;
  const keys = ['kilogolf', ...problem.keys];
  const place = placeInText(file, text, offsetOfKey(text, keys));
  throw new InputError(`the setting ${keys.join('.')} ${problem.message}.`, place);
}

function override(base: Settings, changes: Partial<Settings>, folder: string): Settings {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  return {
    ...base,
    ...Object.fromEntries(given),
    check: { ...base.check, ...changes.check },
    out: changes.out === undefined ? base.out : resolve(folder, changes.out),
  };
}

/** The defaults, then the `package.json` nearest to `folder`, then its part for this entry, then the options. */
export async function resolveSettings(name: string, folder: string, options: Options = {}): Promise<Settings> {
  const { cwd = process.cwd(), ...given } = options;
  const problem = firstProblem(ENTRY_SCHEMA, given);
  if (problem) throw new InputError(`the option ${problem.keys.join('.')} ${problem.message}.`);

  let settings: Settings = { ...DEFAULTS, out: resolve(cwd, DEFAULTS.out) };
  const manifest = nearestManifest(resolve(cwd, folder));
  if (manifest) {
    const { entries = {}, ...common } = await readProjectSettings(manifest);
    settings = override(settings, common, dirname(manifest));
    if (Object.hasOwn(entries, name)) settings = override(settings, entries[name], dirname(manifest));
  }
  return override(settings, given, cwd);
}
