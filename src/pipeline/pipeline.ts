/** A build from first to last: rehearse the source, gather candidates, choose one, and report on it. */
import { type Build, conclude } from './build.ts';
import type { CheckResult } from './check.ts';
import { choose, chooseUnchecked, throwsUnawares } from './choose.ts';
import { gather } from './gather.ts';
import type { BuildJob, BuildRequest, SearchControls } from './job.ts';
import { answers, isRecipeFor, recallsThrow } from './recipe.ts';

/** Runs the source alone, so that no search is spent on one that hangs or is blank. */
async function rehearse(job: BuildJob, controls: SearchControls): Promise<CheckResult | undefined> {
  const { program, settings, recipe, tools } = job;
  await tools.checker.require(settings);
  const isReplay = recipe && isRecipeFor(recipe, program, settings) && answers(recipe, settings);
  // The check reuses these runs, unless hints change the reference. They are then worth it only before a long search.
  if (program.hints.length > 0 && (isReplay || settings.effort === 'quick')) return undefined;
  controls.onProgress?.({ stage: 'check' });
  return tools.checker.check(program.reference(), undefined, settings, program.unusedInReference());
}

async function buildChecked(job: BuildJob, controls: SearchControls): Promise<Build> {
  const found = await gather(job, controls);
  controls.onProgress?.({ stage: 'check' });
  const selection = await choose(found.candidates, job);
  if (throwsUnawares(job, selection.result)) return buildChecked({ ...job, sourceThrows: true }, controls);
  return conclude(job, found, selection);
}

async function buildUnchecked(job: BuildJob, controls: SearchControls, failure?: CheckResult): Promise<Build> {
  // Nothing will be written after a failure, so a quick size will do.
  const found = await gather(failure ? { ...job, settings: { ...job.settings, effort: 'quick' } } : job, controls);
  return conclude(job, found, { ...chooseUnchecked(found.candidates, job.settings), result: failure });
}

export async function runPipeline(request: BuildRequest, controls: SearchControls): Promise<Build> {
  const { program, settings, recipe, tools } = request;
  const sourceThrows = request.sourceThrows || recallsThrow(recipe, program);
  const job = { ...request, sourceThrows, minified: await tools.baselines.minify(program, settings) };
  if (!settings.verify) return buildUnchecked(job, controls);
  const rehearsal = await rehearse(job, controls);
  if (rehearsal && rehearsal.verdict !== 'same') return buildUnchecked(job, controls, rehearsal);
  return buildChecked({ ...job, sourceThrows: sourceThrows || throwsUnawares(job, rehearsal) }, controls);
}
