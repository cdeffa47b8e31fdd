import type { Candidate } from '../golf/types.ts';
import type { CheckResult, Mismatch } from '../verify/types.ts';
import { type Browsers, withBrowsers } from './browsers.ts';
import { type Choice, choose, chooseUnchecked } from './choose.ts';
import { hashOf } from './fingerprint.ts';
import { judge } from './judge.ts';
import { migrateRecipe } from './migrate.ts';
import { minify } from './minify.ts';
import { DEFAULT_SEED } from './optimise.ts';
import { packageVersion } from './package.ts';
import type { Picks, Program } from './program.ts';
import { answers, isMoreEffort, isRecipeFor, readRecipe, type Recipe, RECIPE_FORMAT } from './recipe.ts';
import { type BuildReport, type Finding } from './report.ts';
import { type Search, search, type SearchControls, type SearchJob } from './search.ts';
import type { Settings } from './settings.ts';

export interface Controls extends SearchControls {
  /** Browsers to share between builds, which the caller closes. */
  readonly browsers?: Browsers;
}

/** A finished build that has not been written. */
export interface Build {
  readonly program: Program;
  readonly settings: Settings;
  /** The entry. */
  readonly code: string;
  readonly bytes: number;
  readonly reference: string;
  readonly picks: Picks;
  /**
   * The optimiser's work: the golfed text, its origins and what each character costs. When `report.maker` is not
   * `kilogolf`, another tool's file was smaller, and this is the best of ours.
   */
  readonly candidate: Candidate;
  /** False when the pixel check ran and did not pass. Such a build is never written. */
  readonly isSound: boolean;
  /** The first mismatch, even if another contender then passed. */
  readonly mismatch?: Mismatch;
  /** Given when there is a better recipe to save. */
  readonly recipe?: Recipe;
  readonly searchSeconds: number;
  readonly report: BuildReport;
}

function bestCandidate({ contenders }: Search, { winner, rejections }: Choice): Candidate {
  const ours = contenders
    .filter(({ maker }) => maker === 'kilogolf')
    .sort((first, second) => first.bytes - second.bytes);
  const standing = ours.find((each) => !rejections.some(({ contender }) => contender.text === each.text));
  return winner.candidate ?? (standing ?? ours[0]).candidate!;
}

function improvesOnRecipe({ program, settings, recipe }: SearchJob, { replayed }: Search, choice: Choice): boolean {
  // A quick search is as fast as a replay, and must not displace hours of work after a small edit.
  if (!settings.recipe || settings.effort === 'quick') return false;
  if (!recipe || recipe.source !== program.fingerprint) return true;
  if (!isRecipeFor(recipe, program, settings)) return !isMoreEffort(recipe.effort, settings.effort);
  const stillHolds = replayed.length > 0 && !choice.rejections.some(({ contender }) => replayed.includes(contender));
  return !stillHolds || choice.winner.bytes < recipe.bytes;
}

function recipeOf({ program, settings }: SearchJob, found: Search, choice: Choice): Recipe {
  const { packed, decisions } = bestCandidate(found, choice);
  return {
    format: RECIPE_FORMAT,
    tool: packageVersion,
    source: program.fingerprint,
    contest: settings.contest,
    speedGuard: settings.speedGuard,
    effort: settings.effort,
    seed: settings.seed ?? DEFAULT_SEED,
    bytes: choice.winner.bytes,
    maker: choice.winner.maker,
    stock: found.stockBytes,
    outcome: hashOf(packed.code),
    decisions,
  };
}

function optimiserWarnings(program: Program, { giveUps, faults }: Search): Finding[] {
  return [
    ...giveUps.map(({ reason, offset }) => ({
      message: `The optimiser held back: ${reason}.`,
      place: program.locate(offset),
    })),
    ...faults.map(({ rewrite, message, count }) => ({
      message:
        `The rewrite ${rewrite} crashed ${count === 1 ? 'once' : `${count} times`} and was skipped there (${message}). ` +
        'The entry is right, but may be larger. Please report this.',
    })),
  ];
}

function finish(job: SearchJob, found: Search, choice: Choice): Build {
  const { program, settings, minified } = job;
  const { winner, result, rejections } = choice;
  const picks = winner.candidate?.picks ?? {};
  const report = judge({ program, settings, entry: winner, picks, result, minified, stockBytes: found.stockBytes });
  const isSound = !result || result.verdict === 'same';
  return {
    program,
    settings,
    code: winner.code,
    bytes: winner.bytes,
    reference: program.reference(picks),
    picks,
    candidate: bestCandidate(found, choice),
    isSound,
    mismatch: rejections.find((each) => each.contender.candidate && each.result.mismatch)?.result.mismatch,
    recipe: isSound && improvesOnRecipe(job, found, choice) ? recipeOf(job, found, choice) : undefined,
    searchSeconds: found.seconds,
    report: {
      ...report,
      warnings: [...report.warnings, ...optimiserWarnings(program, found)],
      rewriteFaults: found.faults,
      maker: winner.maker,
      start: found.start,
      droppedDecisions: found.droppedDecisions,
      rewrites: winner.candidate?.rewrites ?? {},
      thrownOut: rejections.map(({ contender: { maker, bytes }, result: { verdict, message }, rewrite }) => ({
        maker,
        bytes,
        verdict,
        message,
        rewrite,
      })),
      written: [],
    },
  };
}

/** Runs the source alone, so that no search is spent on one that hangs or is blank. */
async function rehearse(job: SearchJob, browsers: Browsers, controls: Controls): Promise<CheckResult | undefined> {
  const { program, settings, recipe } = job;
  const isReplay = recipe && isRecipeFor(recipe, program, settings) && answers(recipe, settings);
  // The check reuses these runs, unless hints change the reference. They are then worth it only before a long search.
  if (program.hints.length > 0 && (isReplay || settings.effort === 'quick')) return undefined;
  controls.onProgress?.({ stage: 'check' });
  return browsers.check(program.reference(), undefined, settings, program.unusedInReference());
}

async function buildChecked(job: SearchJob, browsers: Browsers, controls: Controls): Promise<Build> {
  const { program, settings } = job;
  const found = await search(job, controls);
  controls.onProgress?.({ stage: 'check' });
  const choice = await choose(found.contenders, program, settings, browsers);
  const isSurprise = choice.result?.referenceThrown && !job.sourceThrows;
  return isSurprise ? buildChecked({ ...job, sourceThrows: true }, browsers, controls) : finish(job, found, choice);
}

async function buildUnchecked(job: SearchJob, controls: Controls, failure?: CheckResult): Promise<Build> {
  // Nothing will be written after a failure, so a quick size will do.
  const found = await search(failure ? { ...job, settings: { ...job.settings, effort: 'quick' } } : job, controls);
  return finish(job, found, { ...chooseUnchecked(found.contenders, job.settings), result: failure });
}

/** Optimises, packs and checks a program. It reads the entry's recipe, and writes nothing. */
export function buildProgram(program: Program, settings: Settings, controls: Controls = {}): Promise<Build> {
  return withBrowsers(controls.browsers, async (browsers) => {
    const recipe = settings.recipe ? await migrateRecipe(await readRecipe(program.path), program) : undefined;
    const sourceThrows = recipe?.source === program.fingerprint && recipe.decisions.sourceThrows === true;
    const job = { program, settings, recipe, sourceThrows, minified: await minify(program, settings) };
    if (!settings.verify) return buildUnchecked(job, controls);
    await browsers.require(settings);
    const rehearsal = await rehearse(job, browsers, controls);
    if (rehearsal && rehearsal.verdict !== 'same') return buildUnchecked(job, controls, rehearsal);
    return buildChecked(
      { ...job, sourceThrows: sourceThrows || Boolean(rehearsal?.referenceThrown) },
      browsers,
      controls,
    );
  });
}
