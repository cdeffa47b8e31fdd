import { expect, it } from 'vitest';
import { REWRITES } from '../../src/js/rewrites/all.ts';
import { replacing } from '../../src/js/rewrites/rewrite.ts';
import { numberOf } from '../../src/js/tree/nodes.ts';
import { DWEET_REWRITES } from './support/dweet-page.ts';
import { PAGE_REWRITES } from './support/own-page.ts';
import { trial } from './support/trial.ts';
import { WEBGL_REWRITES } from './support/webgl.ts';

/** `SEEDS=20000` runs it long, and `FIRST_SEED` starts it elsewhere. */
const SEEDS = Number(process.env.SEEDS ?? 150);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 0);
/** A rare rewrite may need more seeds than the others, and any change to the optimiser moves its luck. */
const MOST_SEEDS = Math.max(SEEDS, 800);

it('keeps what random programs draw, and uses every rewrite on them', { timeout: MOST_SEEDS * 4000 }, async () => {
  const unused = new Set(
    REWRITES.map(({ name }) => name).filter(
      (name) => ![...PAGE_REWRITES, ...WEBGL_REWRITES, ...DWEET_REWRITES].includes(name),
    ),
  );
  let [tried, compared] = [0, 0];
  while (tried < (unused.size > 0 ? MOST_SEEDS : SEEDS)) {
    const seed = FIRST_SEED + tried++;
    const { state, source, text, expected, actual, sourceThrows } = await trial(seed);
    expect(actual, `seed ${seed}: ${state?.steps.join(', ')}\n${source}\n${text}\n`).toBe(expected);
    if (!state || sourceThrows || expected === '') continue;
    compared++;
    for (const name of Object.keys(state.counts)) unused.delete(name);
  }
  expect([...unused]).toEqual([]);
  expect(compared).toBeGreaterThan(tried * 0.9);
});

it('catches a planted fault', async () => {
  // Wrong only where `x` is not a number.
  const dropsTimesOne = {
    name: 'planted',
    stage: 'tidy',
    on: ['BinaryExpression'],
    at: (node, unit) => replacing(unit, node, node.operator === '*' && numberOf(node.right) === 1 && node.left),
  };
  let seed = 0;
  while (seed < 1000 && (await trial(seed, [dropsTimesOne, ...REWRITES])).agrees) seed++;
  expect(seed).toBeLessThan(1000);
});
