import { resolve } from 'node:path';
import { InputError } from '../base/errors.ts';
import { isShaderFile } from '../load/bundle/shader-files.ts';
import { decodeText } from '../load/files.ts';
import { type Input, loadInput } from '../load/load-input.ts';
import { loadProgram } from '../load/load-module.ts';
import { loadShader } from '../load/shaders/shader-program.ts';
import type { Build } from '../pipeline/build.ts';
import type { Progress } from '../pipeline/job.ts';
import type { Program } from '../pipeline/program.ts';
import type { BuildReport, Report } from '../pipeline/report.ts';
import { type Settings, targetOf } from '../pipeline/settings.ts';
import type { ContestName } from '../targets/targets.ts';
import { withBrowsers } from '../verify/browsers.ts';
import { buildProgram, type Controls } from './build-program.ts';
import { checkProgram } from './check-program.ts';
import { findEntries, settingsOfFile } from './entries.ts';
import { entryName } from './entry-names.ts';
import { readRecipe } from './recipe-file.ts';
import type { Options } from './settings/resolve.ts';
import { checkNoneIsAuthors, checkOutputs, outputPaths, writeBuild } from './write.ts';

export interface ProjectControls extends Omit<Controls, 'onProgress'> {
  readonly onProgress?: (progress: Progress & { readonly name: string; readonly settings: Settings }) => void;
}

/** Reads every entry before any is built, so that bad input stops a run before it has changed anything. */
async function loadAll(
  specs: readonly string[],
  options: Options,
): Promise<{ program: Program; settings: Settings }[]> {
  const loaded = [];
  for (const entry of await findEntries(specs, options)) {
    loaded.push({ program: await loadProgram(entry), settings: entry.settings });
  }
  return loaded;
}

function controlsFor({ name }: Program, settings: Settings, controls: ProjectControls): Controls {
  return { ...controls, onProgress: (progress) => controls.onProgress?.({ ...progress, name, settings }) };
}

/** Builds and writes entries, as `kilogolf build` does. Once the signal has fired, no further entry is begun. */
export async function build(
  specs: readonly string[] = [],
  options: Options = {},
  controls: ProjectControls = {},
): Promise<BuildReport[]> {
  const entries = await loadAll(specs, options);
  checkOutputs(
    entries.flatMap(({ program, settings }) => Object.values(outputPaths(program.name, settings))),
    entries.flatMap(({ program }) => program.files),
  );
  for (const { program, settings } of entries) {
    await checkNoneIsAuthors(program, settings);
    if (settings.recipe) await readRecipe(program.path);
  }

  return withBrowsers(controls.browsers, async (browsers) => {
    const reports: BuildReport[] = [];
    for (const { program, settings } of entries) {
      const own = controlsFor(program, settings, { ...controls, browsers });
      reports.push(await writeBuild(await buildProgram(program, settings, own)));
      if (controls.signal?.aborted) break;
    }
    return reports;
  });
}

/** Checks built entries, as `kilogolf check` does. With `verify: false` it needs no browser. */
export async function check(
  specs: readonly string[] = [],
  options: Options = {},
  controls: Omit<ProjectControls, 'signal'> = {},
): Promise<Report[]> {
  const entries = await loadAll(specs, options);
  return withBrowsers(controls.browsers, async (browsers) => {
    const reports: Report[] = [];
    for (const { program, settings } of entries) {
      controls.onProgress?.({ stage: 'check', name: program.name, settings });
      reports.push(await checkProgram(program, settings, browsers));
    }
    return reports;
  });
}

/** Only two contests take a page, so a page need not name one. */
function contestFor({ program, frame }: Input, settings: Settings, options: Options): ContestName {
  if (!frame || targetOf(settings).inFrame) return settings.contest;
  if (!options.contest) return program.givenPage?.fetchesItself || options.packer === 'deflate' ? 'intro' : 'html';
  throw new InputError(
    `${settings.contest} takes a script, and this is a page. Use --contest html or intro.`,
    program.path,
  );
}

/**
 * Packs one sloppy-mode script, page or shader, as `kilogolf pack` does, and writes nothing.
 *
 * @param options `path` is the script's file, which names it in messages and finds its settings.
 */
export async function pack(
  script: string | Uint8Array,
  { path = 'script.js', ...options }: Options & { readonly path?: string } = {},
  controls: ProjectControls = {},
): Promise<Build> {
  const file = resolve(options.cwd ?? '.', path);
  const isShader = isShaderFile(file) || options.contest === 'js1024-shader';
  // Which packers are allowed is not known until the input is.
  const resolved = await settingsOfFile(file, { ...options, packer: 'auto' }, isShader);
  const input: Input = isShader
    ? { program: loadShader(entryName(file), file, typeof script === 'string' ? script : decodeText(script, file)) }
    : loadInput(entryName(file), file, script, targetOf(resolved));
  const { program, frame } = input;
  const contest = contestFor(input, resolved, options);
  const settings = { ...(await settingsOfFile(file, { ...options, contest }, isShader)), frame, recipe: false };
  return buildProgram(program, settings, controlsFor(program, settings, controls));
}
