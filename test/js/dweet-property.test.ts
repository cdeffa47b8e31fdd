import { expect, it } from 'vitest';
import { Random } from '../../src/base/random.ts';
import { DWEET_REWRITES, dweetJob, observeDweet, observeFrames } from './support/dweet-page.ts';
import { generateDweet } from './support/generator/dweets.ts';
import { rewriteAtRandom, spellAtRandom, stateOf } from './support/rewriting.ts';

/** `SEEDS=5000` runs it long, and `FIRST_SEED` starts it elsewhere. */
const seeds = Array.from(
  { length: Number(process.env.SEEDS ?? 150) },
  (_, index) => index + Number(process.env.FIRST_SEED ?? 0),
);

it('keeps what random dweets draw, and uses their rewrites on them', { timeout: seeds.length * 4000 }, () => {
  const unused = new Set(DWEET_REWRITES);
  let compared = 0;
  for (const seed of seeds) {
    const random = new Random(seed);
    const kind = seed % 5 === 0 ? 'script' : 'module';
    const job = dweetJob(generateDweet(random, kind), kind);
    const { code } = job;
    const expected = observeFrames(code, kind);
    // What follows a set-up that throws is of no account.
    if (expected.includes('threw')) continue;
    const state = rewriteAtRandom(stateOf(job), random);
    const text = spellAtRandom(state, random);
    expect(observeDweet(text), `seed ${seed}: ${state.steps.join(', ')}\n${code}\n${text}\n`).toBe(expected);
    compared++;
    for (const name of Object.keys(state.counts)) unused.delete(name);
  }
  expect([...unused]).toEqual([]);
  expect(compared).toBeGreaterThan(seeds.length * 0.85);
});
