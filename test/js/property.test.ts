import { expect, it } from 'vitest';
import { REWRITES } from '../../src/js/rewrites/all.ts';
import { replacing } from '../../src/js/rewrites/rewrite.ts';
import { numberOf } from '../../src/js/tree/nodes.ts';
import { trial } from './support/trial.ts';

/** `SEEDS=20000` runs it long, and `FIRST_SEED` starts it elsewhere. */
const seeds = Array.from(
  { length: Number(process.env.SEEDS ?? 180) },
  (_, index) => index + Number(process.env.FIRST_SEED ?? 0),
);

it('keeps what random programs draw, and uses every rewrite on them', { timeout: seeds.length * 4000 }, async () => {
  const unused = new Set(REWRITES.map(({ name }) => name));
  let compared = 0;
  for (const seed of seeds) {
    const { state, source, text, expected, actual, sourceThrows } = await trial(seed);
    expect(actual, `seed ${seed}: ${state?.steps.join(', ')}\n${source}\n${text}\n`).toBe(expected);
    if (!state || sourceThrows || expected === '') continue;
    compared++;
    for (const name of Object.keys(state.counts)) unused.delete(name);
  }
  expect([...unused]).toEqual([]);
  expect(compared).toBeGreaterThan(seeds.length * 0.9);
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
