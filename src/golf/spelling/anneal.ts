import { fromBytes } from '../../pack/bytes.ts';
import { pruneDictionary, seedDictionary } from '../../pack/dictionary.ts';
import { estimatePackedSize } from '../../pack/estimate.ts';
import { affordableSteps } from '../../pack/pack-text.ts';
import { Parse } from '../../pack/parse.ts';
import { Random } from '../../pack/random.ts';
import { Sizer } from '../../pack/sizer.ts';
import { Chain } from './chain.ts';
import type { Draft } from './draft.ts';
import { Layout } from './print.ts';
import { recallRules, record, replay } from './recipe.ts';
import type { Spelled, Spelling } from './types.ts';

export interface AnnealOptions {
  readonly seed: number;
  /** A long or very repetitive text gets fewer, so that a step count stands for about the same time. */
  readonly steps: number;
  /** An earlier result to go on from. */
  readonly from?: Spelling;
  /** How hot to start, from 0 (only polish) to 1 (as from nothing). By default 1, or 0.5 with `from`. */
  readonly reheat?: number;
  /** Asked every few milliseconds. Once it is true, the best so far is returned. */
  readonly shouldStop?: () => boolean;
}

const STEPS_BETWEEN_CHECKS = 1024;
/** The square roots of the first and last chance of taking a step that costs a byte. */
const HOT = 0.34;
const COLD = 0.08;

/** Searches spellings and dictionaries together for the smallest file. The result is never larger than the start. */
export function anneal(draft: Draft, options: AnnealOptions): Spelled {
  const { from, shouldStop } = options;
  const layout = new Layout(draft, from);
  if (!from) keepBetterNames(layout);
  const parse = new Parse(layout.render());
  const sizer = new Sizer(parse);
  if (!from || from.rules.length === 0 || recallRules(parse, from.rules) > 0) seedDictionary(parse, sizer);
  const first = replay(draft, record(layout, parse));

  const chain = new Chain(layout, parse, sizer, new Random(options.seed));
  const steps = affordableSteps(parse, options.steps);
  const reheat = options.reheat ?? (from ? 0.5 : 1);
  for (let done = 0; done < steps && !shouldStop?.(); done += STEPS_BETWEEN_CHECKS) {
    const warmth = COLD + (HOT - COLD) * reheat * (1 - done / steps);
    chain.run(Math.min(STEPS_BETWEEN_CHECKS, steps - done), warmth * warmth);
  }
  chain.finish();
  pruneDictionary(parse, sizer);
  const last = replay(draft, record(layout, parse));
  return last.packed.bytes < first.packed.bytes ? last : first;
}

/** A script's own names may be tuned, or may only be in the way. */
function keepBetterNames(layout: Layout): void {
  const estimate = (): number => estimatePackedSize(fromBytes(layout.render()));
  const asGiven = estimate();
  layout.name(() => undefined);
  if (estimate() > asGiven) layout.name((slot) => slot.given);
}
