import { expect, it } from 'vitest';
import { REWRITES } from '../../src/glsl/rewrites/all.ts';
import { replacing } from '../../src/glsl/rewrites/rewrite.ts';
import { PREFIX } from '../../src/glsl/shader.ts';
import { isStep, useOf } from '../../src/glsl/tree/position.ts';
import { printDraft } from '../../src/text/layout.ts';
import { usePainter } from './support/pixels.ts';
import { stateOf } from './support/rewriting.ts';
import { trial } from './support/trial.ts';

/** `SEEDS=300` runs it long, and `FIRST_SEED` starts it elsewhere. */
const SEEDS = Number(process.env.SEEDS ?? 20);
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
  // Right unless either variable changes between the copy and a read of it.
  const forgetsCopies = {
    name: 'planted',
    stage: 'tidy',
    on: ['declare'],
    at: (node, unit) =>
      node.value?.kind === 'name' && isStep(node)
        ? unit
            .usesOf(node.variable)
            .reads.filter((read) => useOf(read) === 'read')
            .map((read) => replacing(unit, read, { ...node.value }))
        : undefined,
  };
  let isCaught = false;
  for (let seed = 0; seed < 200 && !isCaught; seed++) {
    const { sources, texts, used } = trial(seed, [forgetsCopies, ...REWRITES]);
    const actual = used.includes(`${PREFIX}planted`) && (await draw(texts));
    isCaught = actual && !actual.includes('error') && actual !== (await draw(sources));
  }
  expect(isCaught).toBe(true);
});

it('reads a long number to the last bit as the browser does', async () => {
  // The first is just over halfway between two floats, but only by its later digits.
  const fragment = `precision highp float;
    void main() { gl_FragColor = (vec4(1.00000005960464478, 1.00000006, 100.000005961e-2, 1) - 1.) * 4e6; }`;
  const expected = await draw({ fragment });
  expect(expected).toMatch(/^0,122,0,0,/);
  expect(await draw({ fragment: printDraft(stateOf(fragment).draft) })).toBe(expected);
});
