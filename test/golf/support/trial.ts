import { REWRITES } from '../../../src/golf/rewrites/all.ts';
import { Random } from '../../../src/pack/random.ts';
import { generateProgram } from './generator/program.ts';
import { observe, observeSource } from './observe.ts';
import { jobFor, rewriteAtRandom, spellAtRandom, stateOf, withPicks } from './rewriting.ts';

/** Generates a program from the seed, rewrites and spells it at random, and compares what the two draw. */
export function trial(seed, rewrites = REWRITES) {
  const random = new Random(seed);
  const kind = seed % 3 === 0 ? 'script' : 'module';
  const job = jobFor(generateProgram(random, kind), kind, {
    ecmaVersion: seed % 4 === 0 ? 2025 : 2018,
    speedGuard: false,
  });
  const state = rewriteAtRandom(stateOf(job, rewrites), random);
  const source = withPicks(job, state.program.picks);
  const expected = observeSource(source, kind);
  // A module is assumed not to throw by accident.
  const isFair = kind === 'script' || !expected.includes('threw');
  const text = spellAtRandom(state, random);
  const actual = isFair ? observe(text) : expected;
  return { job, state, source, text, expected, actual, isFair, agrees: actual === expected };
}
