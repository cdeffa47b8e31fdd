import { fromBytes } from '../../pack/bytes.ts';
import { pruneDictionary, seedDictionary } from '../../pack/dictionary.ts';
import { DictionaryMoves } from '../../pack/dictionary-moves.ts';
import { estimatePackedSize } from '../../pack/estimate.ts';
import { affordableSteps } from '../../pack/pack-text.ts';
import { Parse } from '../../pack/parse.ts';
import { Random } from '../../pack/random.ts';
import { Sizer } from '../../pack/sizer.ts';
import type { Draft } from './draft.ts';
import { Editor } from './editor.ts';
import { Layout } from './print.ts';
import { recallRules, record, replay } from './recipe.ts';
import { SpellingMoves } from './spelling-moves.ts';
import type { Spelled, Spelling } from './types.ts';
import { P } from './tuning.ts';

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
    const warmth = P.cold + (P.hot - P.cold) * reheat * (1 - done / steps);
    chain.run(Math.min(STEPS_BETWEEN_CHECKS, steps - done), warmth * warmth);
  }
  chain.returnToBest();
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

class Chain {
  private readonly editor: Editor;
  private readonly dictionaryMoves: DictionaryMoves;
  private readonly spellingMoves: SpellingMoves;
  private size: number;
  private bestSize: number;
  private readonly bestParse: Uint8Array;
  private bestValues: number[];

  constructor(
    private readonly layout: Layout,
    private readonly parse: Parse,
    private readonly sizer: Sizer,
    private readonly random: Random,
  ) {
    this.editor = new Editor(layout, parse);
    this.dictionaryMoves = new DictionaryMoves(parse, sizer, random);
    this.spellingMoves = new SpellingMoves(layout, this.editor, parse, random);
    this.size = this.bestSize = sizer.size();
    this.bestParse = parse.snapshot();
    this.bestValues = layout.variables.values.slice();
  }

  /** `heat` is the chance of taking a step that costs one byte. */
  run(steps: number, heat: number): void {
    const { editor, sizer, random } = this;
    for (let step = 0; step < steps; step++) {
      const limit = this.size + random.tolerance(heat);
      if (!this.move(limit) || sizer.size() > limit) {
        editor.rollBack();
        continue;
      }
      editor.commit();
      this.size = sizer.size();
      if (this.size < this.bestSize) {
        this.bestSize = this.size;
        this.parse.snapshot(this.bestParse);
        this.bestValues = this.layout.variables.values.slice();
      }
    }
  }

  returnToBest(): void {
    const { values, all } = this.layout.variables;
    // A variable made since then was not part of that text.
    values.forEach((_, index) => (values[index] = this.bestValues[index] ?? all[index].initial));
    this.parse.restore(this.bestParse);
  }

  private move(limit: number): boolean {
    const { editor, random, spellingMoves, sizer } = this;
    const kind = random.below(P.dict + P.form + P.slot + P.name);
    if (kind < P.dict) {
      this.dictionaryMoves.move(limit);
      return true;
    }
    const changed =
      kind < P.dict + P.form ? spellingMoves.changeForm()
      : kind < P.dict + P.form + P.slot ? spellingMoves.renameSlot()
      : spellingMoves.moveName();
    if (!changed) return false;
    const growth = editor.plan();
    if (growth > limit - this.size + P.slack && !random.chance(P.anyway)) return false;
    if (!editor.apply(editor.editCount > 1 ? random.chance(P.followMany) : random.chance(P.followOne))) return false;
    const excess = sizer.size() - limit;
    if (excess > 0 && excess <= P.excess && editor.editCount > 0 && random.chance(P.grow)) {
      const { newStart, from, to } = editor.edits[random.below(editor.editCount)];
      this.dictionaryMoves.addAround(random.chance(0.5) ? newStart - random.below(2) : newStart + to - from - 1 - random.below(2), limit);
    }
    spellingMoves.learn(sizer.size() - this.size);
    return true;
  }
}
