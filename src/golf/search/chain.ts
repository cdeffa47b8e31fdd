/** One unit of search. It runs on one thread, and its result depends on nothing but its task. */
import { packText } from '../../pack/pack-text.ts';
import { Random } from '../../pack/random.ts';
import { readProgram } from '../read/read.ts';
import { REWRITES } from '../rewrites/all.ts';
import type { Rewrite } from '../rewrites/rewrite.ts';
import { anneal } from '../spelling/anneal.ts';
import { replay } from '../spelling/recipe.ts';
import type { Spelled, Spelling } from '../spelling/types.ts';
import type { Candidate, Decisions, Job } from '../types.ts';
import { State, TIDY, type Step } from './state.ts';
import { StructureSearch } from './structure.ts';

export interface Task {
  readonly job: Job;
  readonly seed: number;
  /** Earlier decisions to start from. Without them, the search starts from the program as it is written. */
  readonly from?: Decisions;
  /** Whether to tidy the program first. A script that its author has golfed may be better left as it is. */
  readonly tidies?: boolean;
  /** The share of the earlier steps to forget, to get out of a dead end. */
  readonly forgets?: number;
  /** For the structure search, in nodes. */
  readonly structureBudget: number;
  /** With no steps and no budget, the earlier decisions are replayed. */
  readonly spellingSteps: number;
  /** How far the spelling search may stray from the earlier decisions, from 0 to 1. */
  readonly reheat?: number;
}

export interface Outcome {
  readonly candidate: Candidate;
  readonly droppedDecisions: number;
}

const SHAPE_SHARE = 0.6;
/** A whole rewrite is taken at first even if it costs this much, as most pay only once others have followed. */
const OPENING_SLACKS = [3, 0, 8];
/** The share of spelling steps that is spent early, to score the last polish by good names. */
const EARLY_SPELLING_SHARE = 0.25;
const FEWEST_STEPS_FOR_EARLY_SPELLING = 100_000;

const isPolish = (step: Step): boolean => REWRITES.some(({ name, stage }) => stage === 'polish' && name === step.split(' ')[0]);

function toCandidate(state: State, spelled: Spelled, job: Job): Candidate {
  const picks = Object.fromEntries(job.hints.map(({ key }) => [key, state.program.picks[key] ?? spelled.choices[key] ?? 0]));
  const { text, origins, packed, spelling } = spelled;
  const decisions = { structure: state.steps, spelling };
  return { text, origins, packed, picks, decisions, reservedNames: state.draft.reservedNames, rewrites: state.counts };
}

/** A program that reads its own source can only be packed as it stands. */
function verbatim({ code, kind, shimGlobals }: Job): Candidate {
  const prefix = kind === 'module' ? '"use strict";' : '';
  const text = prefix + code;
  const words = text.match(/[\w$]+/g) ?? [];
  const reservedNames = [...new Set([...Object.keys(shimGlobals), ...words.filter((word) => word.length < 3)])];
  const origins = Array.from({ length: text.length }, (_, position) => Math.max(-1, position - prefix.length));
  return { text, origins, packed: packText(text, { reservedNames }), reservedNames, rewrites: {}, picks: {}, decisions: { structure: [], spelling: null } };
}

function searchStructure(origin: State, task: Task, search: StructureSearch, random: Random, shouldStop: () => boolean): State {
  const inStage = (state: State, ...stages: Rewrite['stage'][]): Rewrite[] => state.rewrites.filter(({ stage }) => stages.includes(stage));
  const earlier = (task.from?.structure ?? []).filter((step) => step === TIDY || !random.chance(task.forgets ?? 0));
  let state = origin.afterAll(task.from ? earlier.filter((step) => !isPolish(step)) : task.tidies ? [TIDY] : []);
  const shaping = state.isTidy ? inStage(state, 'shape') : inStage(state, 'tidy', 'shape');
  const polishing = inStage(state, 'polish');

  search.budget = task.structureBudget * SHAPE_SHARE;
  if (!task.from) state = search.open(state, shaping, state.isTidy ? OPENING_SLACKS[task.seed % OPENING_SLACKS.length] : 0);
  state = search.climb(state, shaping, state.isTidy);

  search.budget = Math.max(search.budget, 0) + task.structureBudget * (1 - SHAPE_SHARE);
  state = task.from ? state.afterAll(earlier.filter(isPolish)) : search.open(state, polishing, 0);
  if (!task.from && task.spellingSteps >= FEWEST_STEPS_FOR_EARLY_SPELLING) {
    search.spelling = anneal(state.draft, { seed: task.seed, steps: task.spellingSteps * EARLY_SPELLING_SHARE, shouldStop }).spelling;
  }
  return search.climb(state, polishing, false);
}

export function runChain(task: Task, shouldStop: () => boolean): Outcome {
  const { job, from, seed } = task;
  const program = readProgram(job);
  if (!program) return { candidate: verbatim(job), droppedDecisions: 0 };
  const origin = State.of(program, REWRITES.filter(({ name }) => !job.withoutRewrites?.includes(name)));
  const remembered = (from?.spelling ?? undefined) as Spelling | undefined;
  let state: State;
  let spelling = remembered;
  if (task.structureBudget > 0) {
    const random = new Random(seed);
    const search = new StructureSearch(random, shouldStop);
    search.spelling = remembered;
    state = searchStructure(origin, task, search, random, shouldStop);
    spelling = search.spelling;
  } else state = origin.afterAll(from?.structure ?? []);
  const droppedSteps = from?.structure.filter((step) => !state.steps.includes(step)).length ?? 0;
  if (task.spellingSteps === 0 && remembered) {
    const replayed = replay(state.draft, remembered);
    return { candidate: toCandidate(state, replayed, job), droppedDecisions: droppedSteps + replayed.dropped };
  }
  const spelled = anneal(state.draft, { seed, steps: task.spellingSteps, from: spelling, reheat: task.reheat, shouldStop });
  return { candidate: toCandidate(state, spelled, job), droppedDecisions: droppedSteps };
}
