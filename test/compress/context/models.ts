import { KINDS, PRESETS } from '../../../src/compress/context/model.ts';
import { changeModel } from '../../../src/compress/context/moves.ts';

/** Any model that a search could come to. */
export function randomModel(random) {
  let model = { ...PRESETS[KINDS[random.below(4)]], isForward: random.chance(0.5), isEscaped: random.chance(0.5) };
  for (let moves = random.below(30); moves > 0; moves--) model = changeModel(model, random) ?? model;
  return model;
}
