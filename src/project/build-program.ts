import { baselines } from '../baselines/baselines.ts';
import type { Build } from '../pipeline/build.ts';
import type { Checker, SearchControls, Tools } from '../pipeline/job.ts';
import { runPipeline } from '../pipeline/pipeline.ts';
import type { Program } from '../pipeline/program.ts';
import type { Settings } from '../pipeline/settings.ts';
import { Browsers, withBrowsers } from '../verify/browsers.ts';
import { migrateRecipe } from './migrate.ts';
import { readRecipe } from './recipe-file.ts';
import { Pool } from './threads/pool.ts';
import { packageVersion } from './version.ts';

export interface Controls extends SearchControls {
  /** Browsers to share between builds, which the caller closes. */
  readonly browsers?: Browsers;
  /** Says that the source throws, when another check has shown that. */
  readonly sourceThrows?: boolean;
}

const pool = new Pool();

export function toolsWith(checker: Checker): Tools {
  return { version: packageVersion, runTask: pool.run, checker, baselines };
}

/** Optimises, packs and checks a program. It reads the entry's recipe, and writes nothing. */
export function buildProgram(program: Program, settings: Settings, controls: Controls = {}): Promise<Build> {
  return withBrowsers(controls.browsers, async (browsers) => {
    const recipe = settings.recipe ? await migrateRecipe(await readRecipe(program.path), program) : undefined;
    const { sourceThrows } = controls;
    return runPipeline({ program, settings, recipe, sourceThrows, tools: toolsWith(browsers) }, controls);
  });
}
