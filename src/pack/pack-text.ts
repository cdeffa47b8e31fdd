import { toBytes } from './bytes.ts';
import { pruneDictionary, seedDictionary } from './dictionary.ts';
import { DictionaryMoves } from './dictionary-moves.ts';
import { emit } from './emit.ts';
import { Parse } from './parse.ts';
import { Random } from './random.ts';
import { Sizer } from './sizer.ts';
import type { Packed, PackOptions } from './types.ts';

const STEPS_PER_BYTE = 20;
const MOST_STEPS = 30000;
const FIRST_HEAT = 0.12;

/** Packs any text into a script that hands exactly that text to `eval`, or leaves it alone if that is smaller. */
export function packText(text: string, options: PackOptions): Packed {
  const parse = new Parse(toBytes(text));
  const sizer = new Sizer(parse);
  seedDictionary(parse, sizer);

  const random = new Random(0);
  const moves = new DictionaryMoves(parse, sizer, random);
  const steps = affordableSteps(parse, Math.min(MOST_STEPS, STEPS_PER_BYTE * parse.textLength));
  const best = parse.snapshot();
  let size = sizer.size();
  let smallest = size;
  for (let step = 0; step < steps; step++) {
    const left = 1 - step / steps;
    const limit = size + random.tolerance(FIRST_HEAT * left * left);
    moves.move(limit);
    if (sizer.size() > limit) {
      parse.rollBack();
      continue;
    }
    parse.commit();
    size = sizer.size();
    if (size < smallest) {
      smallest = size;
      parse.snapshot(best);
    }
  }
  parse.restore(best);
  pruneDictionary(parse, sizer);
  return emit(parse, options);
}

/** A step takes longer on a long text, and far longer where rules match everywhere, so those get fewer. */
export function affordableSteps(parse: Parse, wanted: number): number {
  let matchedBytes = 0;
  for (const rule of parse.rules.subarray(0, parse.ruleCount))
    matchedBytes += parse.matches[rule] * parse.lengths[rule];
  const length = parse.textLength / 10000;
  const effort = length * (2 + length) + matchedBytes / Math.max(1, parse.ruleCount) / 300;
  return Math.floor(wanted / Math.max(1, effort));
}
