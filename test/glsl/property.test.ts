import { expect, it } from 'vitest';
import { REWRITES } from '../../src/glsl/rewrites/all.ts';
import { replacing } from '../../src/glsl/rewrites/rewrite.ts';
import { PREFIX } from '../../src/glsl/shader.ts';
import { isMatrix } from '../../src/glsl/tree/types.ts';
import { usePainter } from './support/pixels.ts';
import { trial } from './support/trial.ts';

/** `SEEDS=1000` runs it long, and `FIRST_SEED` starts it elsewhere. */
const SEEDS = Number(process.env.SEEDS ?? 25);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 0);
/** A rare rewrite may need more seeds than the others. Of those, only the ones that use it are drawn. */
const MOST_SEEDS = Math.max(SEEDS, 600);

const draw = usePainter();

it('keeps what random shaders draw, and uses every rewrite on them', { timeout: MOST_SEEDS * 4000 }, async () => {
  const unused = new Set(REWRITES.map(({ name }) => PREFIX + name));
  let [drawn, varied] = [0, 0];
  for (let tried = 0; tried < (unused.size > 0 ? MOST_SEEDS : SEEDS); tried++) {
    const { sources, texts, steps, used } = trial(FIRST_SEED + tried);
    if (tried >= SEEDS && !used.some((name) => unused.has(name))) continue;
    const story = [
      `seed ${FIRST_SEED + tried}: ${steps.join(', ')}`,
      ...Object.values(sources),
      ...Object.values(texts),
    ].join('\n');
    const expected = await draw(sources);
    expect(expected, story).not.toContain('error');
    expect(await draw(texts), story).toBe(expected);
    drawn++;
    if (new Set(expected.split(',')).size < 10) continue;
    varied++;
    for (const name of used) unused.delete(name);
  }
  expect([...unused]).toEqual([]);
  expect(varied).toBeGreaterThan(drawn * 0.8);
});

it('catches a planted fault', async () => {
  // Right for every product but that of a vector and a matrix.
  const putsMatrixFirst = {
    name: 'planted',
    stage: 'tidy',
    on: ['binary'],
    at: (node, unit) =>
      replacing(unit, node, isMatrix(node.right.type) && { ...node, left: node.right, right: node.left }),
  };
  let isCaught = false;
  for (let seed = 0; seed < 200 && !isCaught; seed++) {
    const { sources, texts, used } = trial(seed, [putsMatrixFirst, ...REWRITES]);
    const actual = used.includes(`${PREFIX}planted`) && (await draw(texts));
    isCaught = actual && !actual.includes('error') && actual !== (await draw(sources));
  }
  expect(isCaught).toBe(true);
});
