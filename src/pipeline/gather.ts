import { toBytes } from '../base/bytes.ts';
import { hashOf } from '../base/digest.ts';
import { InputError } from '../base/errors.ts';
import type { Golfed, GolfResult } from '../search/types.ts';
import { type Candidate, candidateOf, ownCandidate } from './candidate.ts';
import type { BuildJob, SearchControls } from './job.ts';
import { optimise, replay } from './optimise.ts';
import type { Program } from './program.ts';
import { answers, isRecipeFor, type Recipe } from './recipe.ts';
import { type Settings, targetOf } from './settings.ts';

export interface Gathered extends Pick<GolfResult, 'giveUps' | 'faults'> {
  readonly candidates: readonly Candidate[];
  /** Those of the candidates that the recipe gave. */
  readonly replayed: readonly Candidate[];
  readonly start: 'fresh' | 'warm' | 'replay';
  readonly droppedDecisions: number;
  readonly stockBytes?: number;
  /** The optimiser's own time. */
  readonly seconds: number;
}

type Replay = Pick<Gathered, 'candidates' | 'giveUps'>;

function smallest(candidates: readonly Candidate[]): number | undefined {
  return candidates.length > 0 ? Math.min(...candidates.map(({ bytes }) => bytes)) : undefined;
}

/** What the recipe gave when it was saved, or nothing if it no longer gives that. */
async function replayRecipe(job: BuildJob, recipe: Recipe): Promise<Replay | undefined> {
  const asSaved = { ...job.settings, effort: recipe.effort, seed: recipe.seed };
  const { results, giveUps } = await replay({ ...job, settings: asSaved }, recipe.decisions);
  const [best] = results;
  if (hashOf(best.packed.file) !== recipe.outcome) return undefined;
  const repacked = recipe.maker === 'regpack' ? await job.tools.baselines.repack(best, asSaved) : [];
  return { candidates: [...results.map((each) => ownCandidate(each, asSaved)), ...repacked], giveUps };
}

/** A signal for the optimiser, and the progress it cannot know: how much of a deep search's time is gone. */
function timeLimit(
  { effort, minutes }: Settings,
  signal?: AbortSignal,
): { signal?: AbortSignal; used(): number | undefined } {
  if (effort !== 'deep' || minutes === undefined) return { signal, used: () => undefined };
  const limit = Math.ceil(minutes * 60_000);
  const began = performance.now();
  const controller = new AbortController();
  // AbortSignal.timeout() will not do: inside AbortSignal.any() Node 20 may collect it before it fires.
  setTimeout(() => controller.abort(), limit).unref();
  return {
    signal: signal ? AbortSignal.any([signal, controller.signal]) : controller.signal,
    used: () => Math.min(1, (performance.now() - began) / limit),
  };
}

function nothingRuns({ kind, path }: Program): InputError {
  const advice =
    kind === 'script'
      ? 'If a page calls its functions, as from onclick, add that call to the script, or set the handler there.'
      : 'An entry must call its own functions: nothing imports it.';
  return new InputError(`nothing here runs, so the entry would be empty. ${advice}`, path);
}

/** RegPack is a dictionary packer too, and has no chance where another kind has won. */
async function repack({ settings, tools }: BuildJob, golfed: Golfed, signal?: AbortSignal): Promise<Candidate[]> {
  return golfed.compressor === 'dictionary' ? tools.baselines.repack(golfed, settings, signal) : [];
}

async function searchAnew(
  job: BuildJob,
  stock: Promise<Candidate[]>,
  controls: SearchControls,
): Promise<Omit<Gathered, 'replayed'>> {
  const { program, settings, recipe, sourceThrows } = job;
  const cancel = settings.effort === 'deep' ? undefined : controls.signal;
  const limit = timeLimit(settings, controls.signal);
  const began = performance.now();
  const { results, ...remarks } = await optimise(job, {
    sourceThrows,
    start: recipe && { decisions: recipe.decisions, mode: 'warm' },
    signal: limit.signal,
    onProgress: ({ fraction = limit.used(), best }) => controls.onProgress?.({ stage: 'search', fraction, best }),
  });
  const seconds = (performance.now() - began) / 1000;
  cancel?.throwIfAborted();
  if (results[0].text === '') throw nothingRuns(program);

  controls.onProgress?.({ stage: 'rivals' });
  const [repacked, stocked] = await Promise.all([repack(job, results[0], cancel), stock]);
  return {
    candidates: [...results.map((each) => ownCandidate(each, settings)), ...repacked, ...stocked],
    start: recipe ? 'warm' : 'fresh',
    ...remarks,
    stockBytes: smallest(stocked),
    seconds,
  };
}

/** What was given to `pack` may be the smallest file of all. */
function inputCandidates({ program, settings }: BuildJob): Candidate[] {
  const { kind, code: text, givenPage } = program;
  if (kind !== 'script') return [];
  const script = candidateOf('input', { file: toBytes(program.reference().trim()), text }, settings);
  if (!givenPage || (givenPage.fetchesItself && !targetOf(settings).mayFetchItself)) return [script];
  const { file, fetchesItself } = givenPage;
  return [script, { ...candidateOf('input', { file, isPage: true, text }, settings), fetchesItself }];
}

/** Gathers every file that could be the entry: the recipe's, the optimiser's, RegPack's, the stock build, the input. */
export async function gather(job: BuildJob, controls: SearchControls): Promise<Gathered> {
  const { program, settings, recipe, minified, tools } = job;
  controls.onProgress?.({ stage: 'search' });
  const mayStand =
    recipe && isRecipeFor(recipe, program, settings) && (recipe.decisions.sourceThrows ?? !job.sourceThrows);
  const { candidates: replayed = [], giveUps = [] } = (mayStand && (await replayRecipe(job, recipe))) || {};
  const standing = replayed.length > 0 ? recipe : undefined;

  if (standing && answers(standing, settings)) {
    const stockMayWin = standing.maker === 'stock' || (standing.stock ?? Infinity) < standing.bytes;
    const stocked = stockMayWin
      ? await tools.baselines.stock(program, minified, { ...settings, effort: standing.effort })
      : [];
    const candidates = [...replayed, ...stocked];
    return {
      candidates,
      replayed,
      start: 'replay',
      droppedDecisions: 0,
      giveUps,
      faults: [],
      stockBytes: standing.stock,
      seconds: 0,
    };
  }

  const finished = new AbortController();
  const stock = tools.baselines.stock(program, minified, settings, finished.signal);
  // If the search fails first, nobody waits for the stock build, and its being cut short is no error.
  stock.catch(() => {});
  try {
    const found = await searchAnew(job, stock, controls);
    return { ...found, replayed, candidates: [...replayed, ...found.candidates, ...inputCandidates(job)] };
  } finally {
    finished.abort();
  }
}
