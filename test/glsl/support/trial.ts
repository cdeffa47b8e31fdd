import { Random } from '../../../src/base/random.ts';
import { REWRITES } from '../../../src/glsl/rewrites/all.ts';
import { rewriteAtRandom } from '../../js/support/rewriting.ts';
import { generateShaders } from './generator/shaders.ts';
import { spellAtRandom, stateOf, withPicks } from './rewriting.ts';

/** Random shaders, and what random steps and spellings make of them. */
export function trial(seed, rewrites = REWRITES) {
  const random = new Random(seed);
  const made = { sources: {}, texts: {}, steps: [], used: [] };
  for (const [stage, source] of Object.entries(generateShaders(random))) {
    const state = rewriteAtRandom(stateOf(source, rewrites), random);
    const { text, picks } = spellAtRandom(state, random);
    made.sources[stage] = withPicks(source, picks);
    made.texts[stage] = text;
    made.steps.push(...state.steps);
    made.used.push(...Object.keys(state.counts));
  }
  return made;
}
