/** Random changes to a model. */
import type { Random } from '../../base/random.ts';
import { BY_LENGTH, hasChain, hasFineOdds, isModel, KINDS, lettered, type Model, PRESETS } from './model.ts';

const LINKS = 'aa0123456789';

function changeChain(chain: string, random: Random): string {
  const links = [...chain];
  for (let changes = random.chance(0.3) ? 2 : 1; changes > 0; changes--) {
    const at = 1 + random.below(links.length);
    const way = random.below(4);
    const [removed] = way === 0 ? [] : links.splice(at, 1);
    if (way < 2) links.splice(at, 0, LINKS[random.below(LINKS.length)]);
    else if (way === 2 && removed) links.splice(1 + random.below(links.length), 0, removed);
  }
  return lettered(links.join(''));
}

/** More contexts learn faster together, so each needs a higher prior. */
function withChain(model: Model, chain: string): Model {
  const prior = Math.round((model.prior * chain.length) / model.chain.length);
  return { ...model, chain, prior: model.step === BY_LENGTH ? prior : model.prior };
}

function changeRate(model: Model, random: Random): Model {
  if (model.step === BY_LENGTH && random.chance(0.8)) {
    const change = (1 + random.below(1 + (model.prior >> 2))) * (random.chance(0.5) ? 1 : -1);
    return { ...model, prior: model.prior + change };
  }
  if (hasChain(model) && model.step !== BY_LENGTH && random.chance(0.2))
    return { ...model, step: BY_LENGTH, prior: PRESETS[model.kind].prior };
  return random.chance(0.5)
    ? { ...model, prior: 1 + random.below(9), step: 1 + random.below(9) }
    : nudge(model, random);
}

function nudge(model: Model, random: Random): Model {
  const change = random.chance(0.5) ? 1 : -1;
  return random.chance(0.5) ? { ...model, prior: model.prior + change } : { ...model, step: model.step + change };
}

function anyChange(model: Model, random: Random): Model {
  const way = random.below(hasChain(model) ? 100 : 40);
  const { shift, isForward, isEscaped } = model;
  if (way < 2) return { ...model, isForward: !isForward };
  if (way < 3) return { ...model, isEscaped: !isEscaped };
  if (way < 6) return { ...PRESETS[KINDS[random.below(KINDS.length)]], shift, isForward, isEscaped };
  if (way < 16) return { ...model, shift: random.chance(0.5) ? random.below(40) - 3 : shift + random.below(5) - 2 };
  if (way < 28) return changeRate(model, random);
  if (hasChain(model)) return withChain(model, changeChain(model.chain, random));
  const resized = { ...model, count: model.count + random.below(5) - 2 };
  return random.chance(0.5) ? resized : changeRate(resized, random);
}

/** Another model near this one, or now and then undefined. */
export function changeModel(model: Model, random: Random): Model | undefined {
  const changed = anyChange(model, random);
  return isModel(changed) && hasFineOdds(changed) && JSON.stringify(changed) !== JSON.stringify(model)
    ? changed
    : undefined;
}
