/** The first level of the search: which rewrites to apply where. */
import { Random } from '../../base/random.ts';
import { isTidy, type RewriteInfo, rewriteOf, type State, type Step, TIDY } from '../../text/steps.ts';
import { anneal } from '../spelling/anneal.ts';
import type { Packing, SavedSpelling } from '../spelling/spelled.ts';
import type { Task } from '../task.ts';
import type { RewriteFault } from '../types.ts';
import { Climber, type Scored } from './climber.ts';

/** The shares of the budget that are held back for the first polish and for the last. */
const FIRST_POLISH_SHARE = 0.2;
const LAST_POLISH_SHARE = 0.15;
/** After this many shakes in a row that find nothing, there is little left to find. */
const MOST_VAIN_SHAKES = 12;
/** The share of spelling steps that is spent early, to score the last polish by good names. */
const EARLY_SPELLING_SHARE = 0.25;
const FEWEST_STEPS_FOR_EARLY_SPELLING = 100_000;

const inStages = (state: State, ...stages: RewriteInfo['stage'][]): RewriteInfo[] =>
  state.rewrites.filter(({ stage }) => stages.includes(stage));
const shapersOf = (state: State): RewriteInfo[] =>
  isTidy(state) ? inStages(state, 'shape') : inStages(state, 'tidy', 'shape');

export async function searchStructure(
  origin: State,
  task: Task,
  packing: Packing,
  shouldStop: () => boolean,
): Promise<{ state: State; spelling: SavedSpelling | undefined; faults: readonly RewriteFault[] }> {
  const { from, strategy, seed, structureBudget, spellingSteps } = task;
  const random = new Random(seed);
  const climber = new Climber(packing.compressor, random, shouldStop);
  const polishers = inStages(origin, 'polish');
  const isPolish = (step: Step): boolean => polishers.some(({ name }) => name === rewriteOf(step));
  const forgetting = (steps: readonly Step[], share: number): Step[] =>
    steps.filter((step) => step === TIDY || !random.chance(share));

  /** Climbs from a shape, and polishes as before where that still applies. */
  const descend = (start: State, polish: readonly Step[]): Scored => {
    const shaped = climber.climb(start, shapersOf(start), isTidy(start));
    climber.budget = Math.max(climber.budget, structureBudget * FIRST_POLISH_SHARE);
    const polished = polish.length > 0 ? climber.follow(shaped, polish) : climber.open(shaped, polishers, 0);
    return climber.score(climber.climb(polished, polishers, false));
  };

  const earlier = forgetting(from?.structure ?? (strategy?.tidies ? [TIDY] : []), task.forgets ?? 0);
  let start = climber.follow(
    origin,
    earlier.filter((step) => !isPolish(step)),
  );
  climber.budget = structureBudget * (1 - FIRST_POLISH_SHARE - LAST_POLISH_SHARE);
  const gambits = origin.rewrites.filter(({ isGambit }) => isGambit).map(({ name }) => name);
  if (strategy?.tidies) start = climber.follow(start, gambits);
  if (strategy) start = climber.open(start, shapersOf(start), strategy.slack);
  let best = descend(start, earlier.filter(isPolish));

  for (
    let vain = 0;
    vain < MOST_VAIN_SHAKES && climber.budget > structureBudget * FIRST_POLISH_SHARE && !shouldStop();
    vain++
  ) {
    const { steps } = best.state;
    const kept = climber.follow(
      origin,
      forgetting(
        steps.filter((step) => !isPolish(step)),
        0.15 * random.below(3),
      ),
    );
    const next = descend(
      climber.wander(kept, shapersOf(kept), 1 + random.below(3)),
      random.chance(0.5) ? steps.filter(isPolish) : [],
    );
    if (next.size < best.size) [best, vain] = [next, -1];
  }

  const remembered = from?.spelling ?? undefined;
  climber.spelling = remembered;
  if (spellingSteps >= FEWEST_STEPS_FOR_EARLY_SPELLING) {
    const steps = spellingSteps * EARLY_SPELLING_SHARE;
    climber.spelling = (
      await anneal(best.state.draft, packing, { seed, steps, from: remembered, shouldStop })
    ).spelling;
  }
  climber.budget = structureBudget * LAST_POLISH_SHARE;
  return { state: climber.climb(best.state, polishers, false), spelling: climber.spelling, faults: climber.faults };
}
