/** One unit of search. It runs on one thread, and its result depends on nothing but its task. */
import { packText } from '../../pack/pack-text.ts';
import type { GiveUp } from '../read/give-ups.ts';
import { read } from '../read/read.ts';
import { REWRITES } from '../rewrites/all.ts';
import { anneal } from '../spelling/anneal.ts';
import { replay } from '../spelling/recipe.ts';
import type { Spelled, Spelling } from '../spelling/types.ts';
import { type Candidate, type Decisions, type Job, type RewriteFault } from '../types.ts';
import { State } from './state.ts';
import { searchStructure } from './structure.ts';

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
  readonly giveUps: readonly GiveUp[];
  readonly faults: readonly RewriteFault[];
}

function toCandidate(state: State, spelled: Spelled, job: Job): Candidate {
  const picks = Object.fromEntries(
    job.hints.map(({ key }) => [key, state.program.picks[key] ?? spelled.choices[key] ?? 0]),
  );
  const { text, origins, packed, spelling, reservedNames } = spelled;
  const decisions = { structure: state.steps, spelling, ...(job.sourceThrows && { sourceThrows: true as const }) };
  return { text, origins, packed, picks, decisions, reservedNames, rewrites: state.counts };
}

/** A program that reads its own source can only be packed as it stands. */
function verbatim({ code, kind, shimGlobals }: Job): Candidate {
  const [prefix, suffix] = kind === 'module' ? ['(()=>{"use strict";', '\n})()'] : ['', ''];
  const text = prefix + code + suffix;
  const words = text.match(/[\w$]+/g) ?? [];
  const reservedNames = [...new Set([...Object.keys(shimGlobals), ...words.filter((word) => word.length < 3)])];
  const origins = Array.from({ length: text.length }, (_, position) =>
    position >= prefix.length && position < prefix.length + code.length ? position - prefix.length : -1,
  );
  return {
    text,
    origins,
    packed: packText(text, { reservedNames }),
    reservedNames,
    rewrites: {},
    picks: {},
    decisions: { structure: [], spelling: null },
  };
}

export function runChain(task: Task, shouldStop: () => boolean): Outcome {
  const { job, from, seed } = task;
  const { program, giveUps } = read(job);
  if (!program) return { candidate: verbatim(job), droppedDecisions: 0, giveUps, faults: [] };
  const origin = State.of(
    program,
    REWRITES.filter(({ name }) => !job.withoutRewrites?.includes(name)),
  );
  const remembered = (from?.spelling ?? undefined) as Spelling | undefined;
  const { state, spelling, faults } =
    task.structureBudget > 0
      ? searchStructure(origin, task, remembered, shouldStop)
      : { state: origin.afterAll(from?.structure ?? []), spelling: remembered, faults: [] };
  const droppedSteps = from?.structure.filter((step) => !state.steps.includes(step)).length ?? 0;
  if (task.spellingSteps === 0 && remembered) {
    const replayed = replay(state.draft, remembered);
    return {
      candidate: toCandidate(state, replayed, job),
      droppedDecisions: droppedSteps + replayed.dropped,
      giveUps,
      faults,
    };
  }
  const spelled = anneal(state.draft, {
    seed,
    steps: task.spellingSteps,
    from: spelling,
    reheat: task.reheat,
    shouldStop,
  });
  return { candidate: toCandidate(state, spelled, job), droppedDecisions: droppedSteps, giveUps, faults };
}
