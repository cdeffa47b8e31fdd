import { fileURLToPath } from 'node:url';
import { rollup } from 'rollup';
import { transform } from 'sucrase';
import { expect, test } from 'vitest';

const INDEX = JSON.stringify(fileURLToPath(new URL('../../src/terrain/index.ts', import.meta.url)));

/** Plain rollup, which is told nothing about side effects. */
async function bundle(source) {
  const plugin = {
    name: 'typescript',
    resolveId: (id) => (id === 'entry' ? id : null),
    load: (id) => (id === 'entry' ? source : null),
    transform: (code) => transform(code, { transforms: ['typescript'], disableESTransforms: true }).code,
  };
  const build = await rollup({ input: 'entry', plugins: [plugin], logLevel: 'silent' });
  return (await build.generate({})).output[0].code.trim();
}

test('importing the library adds nothing to a bundle', async () => {
  expect(await bundle(`import ${INDEX};`)).toBe('');
});

test('the maxima are measured only for a program that reads a normalised field', async () => {
  const reading = (field) =>
    bundle(`import { fillSampler, ${field} } from ${INDEX}; fillSampler(sites); show(${field}([0, 0]));`);
  expect(await reading('rawNoise')).not.toContain('Math.max');
  expect(await reading('noise')).toContain('Math.max');
});
