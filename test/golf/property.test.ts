import { expect, it } from 'vitest';
import { REWRITES } from '../../src/golf/rewrites/all.ts';
import { replacing } from '../../src/golf/rewrites/rewrite.ts';
import { numberOf } from '../../src/golf/tree/nodes.ts';
import { trial } from './support/trial.ts';

/** `SEEDS=5000` runs it long. */
const seeds = Array.from({ length: Number(process.env.SEEDS ?? 180) }, (_, seed) => seed);

it('keeps what random programs draw, and uses every rewrite on them', { timeout: seeds.length * 2000 }, () => {
  const unused = new Set(REWRITES.map(({ name }) => name));
  let compared = 0;
  for (const seed of seeds) {
    const { state, source, text, expected, actual, isFair } = trial(seed);
    expect(actual, `seed ${seed}: ${state.steps.join(', ')}\n${source}\n${text}\n`).toBe(expected);
    if (!isFair || expected === '') continue;
    compared++;
    for (const name of Object.keys(state.counts)) unused.delete(name);
  }
  expect([...unused]).toEqual([]);
  expect(compared).toBeGreaterThan(seeds.length * 0.8);
});

it('catches a planted fault', () => {
  // Wrong only where `x` is not a number.
  const dropsTimesOne = {
    name: 'planted',
    stage: 'tidy',
    on: ['BinaryExpression'],
    at: (node, program) => replacing(program, node, node.operator === '*' && numberOf(node.right) === 1 && node.left),
  };
  expect(seeds.some((seed) => !trial(seed, [dropsTimesOne, ...REWRITES]).agrees)).toBe(true);
});
