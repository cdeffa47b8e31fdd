import { type Candidate, type GolfResult } from '../golf/types.ts';
import { type Contender, contender, golfedContender } from './contender.ts';
import { InputError } from './errors.ts';
import { hashOf } from './fingerprint.ts';
import { optimise, replay } from './optimise.ts';
import type { Program } from './program.ts';
import { answers, isRecipeFor, type Recipe } from './recipe.ts';
import { regPackContenders, stockContenders } from './rivals.ts';
import type { Settings } from './settings.ts';

export interface Progress {
  readonly stage: 'search' | 'rivals' | 'check';
  /** How much of the search is done. A deep search with no time limit has no such figure. */
  readonly fraction?: number;
  /** Given whenever the search has a new best. It has not been checked. */
  readonly best?: Candidate;
}

export interface SearchControls {
  /** Ends a `deep` search, whose best is then checked as usual. At any other effort it cancels the build. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

export interface Search extends Pick<GolfResult, 'giveUps' | 'faults'> {
  readonly contenders: readonly Contender[];
  /** Those of the contenders that the recipe gave. */
  readonly replayed: readonly Contender[];
  readonly start: 'fresh' | 'warm' | 'replay';
  readonly droppedDecisions: number;
  readonly stockBytes?: number;
  /** The optimiser's own time. */
  readonly seconds: number;
}

export interface SearchJob {
  readonly program: Program;
  readonly settings: Settings;
  readonly recipe: Recipe | undefined;
  /** The program as terser leaves it. */
  readonly minified: string | undefined;
  /** Whether the source has been seen to throw. */
  readonly sourceThrows: boolean;
}

type Replay = Pick<Search, 'contenders' | 'giveUps'>;

function smallest(contenders: readonly Contender[]): number | undefined {
  return contenders.length > 0 ? Math.min(...contenders.map(({ bytes }) => bytes)) : undefined;
}

/** What the recipe gave when it was saved, or nothing if it no longer gives that. */
async function replayRecipe({ program, settings }: SearchJob, recipe: Recipe): Promise<Replay | undefined> {
  const asSaved = { ...settings, effort: recipe.effort, seed: recipe.seed };
  const { candidates, giveUps } = await replay(program, asSaved, recipe.decisions);
  const [best] = candidates;
  if (hashOf(best.packed.code) !== recipe.outcome) return undefined;
  const repacked = recipe.maker === 'regpack' ? await regPackContenders(best, recipe.effort) : [];
  return { contenders: [...candidates.map(golfedContender), ...repacked], giveUps };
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

async function searchAnew(
  job: SearchJob,
  stock: Promise<Contender[]>,
  controls: SearchControls,
): Promise<Omit<Search, 'replayed'>> {
  const { program, settings, recipe, sourceThrows } = job;
  const cancel = settings.effort === 'deep' ? undefined : controls.signal;
  const limit = timeLimit(settings, controls.signal);
  const began = performance.now();
  const { candidates, ...remarks } = await optimise(program, settings, {
    sourceThrows,
    start: recipe && { decisions: recipe.decisions, mode: 'warm' },
    signal: limit.signal,
    onProgress: ({ fraction = limit.used(), best }) => controls.onProgress?.({ stage: 'search', fraction, best }),
  });
  const seconds = (performance.now() - began) / 1000;
  cancel?.throwIfAborted();
  if (candidates[0].text === '') throw nothingRuns(program);

  controls.onProgress?.({ stage: 'rivals' });
  const [repacked, stocked] = await Promise.all([regPackContenders(candidates[0], settings.effort, cancel), stock]);
  return {
    contenders: [...candidates.map(golfedContender), ...repacked, ...stocked],
    start: recipe ? 'warm' : 'fresh',
    ...remarks,
    stockBytes: smallest(stocked),
    seconds,
  };
}

/** Gathers every file that could be the entry: the recipe's, the optimiser's, RegPack's, the stock build, the input. */
export async function search(job: SearchJob, controls: SearchControls): Promise<Search> {
  const { program, settings, recipe, minified } = job;
  controls.onProgress?.({ stage: 'search' });
  const mayStand =
    recipe && isRecipeFor(recipe, program, settings) && (recipe.decisions.sourceThrows ?? !job.sourceThrows);
  const { contenders: replayed = [], giveUps = [] } = (mayStand && (await replayRecipe(job, recipe))) || {};
  const standing = replayed.length > 0 ? recipe : undefined;

  if (standing && answers(standing, settings)) {
    const stockMayWin = standing.maker === 'stock' || (standing.stock ?? Infinity) < standing.bytes;
    const stocked = stockMayWin
      ? await stockContenders(program, minified, { ...settings, effort: standing.effort })
      : [];
    const contenders = [...replayed, ...stocked];
    return {
      contenders,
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
  const stock = stockContenders(program, minified, settings, finished.signal);
  // If the search fails first, nobody waits for the stock build, and its being cut short is no error.
  stock.catch(() => {});
  try {
    const found = await searchAnew(job, stock, controls);
    const input = program.kind === 'script' ? [contender('input', program.reference().trim(), program.code)] : [];
    return { ...found, replayed, contenders: [...replayed, ...found.contenders, ...input] };
  } finally {
    finished.abort();
  }
}
