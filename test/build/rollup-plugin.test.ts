import { readdirSync } from 'node:fs';
import { type Plugin, rollup } from 'rollup';
import { expect, test } from 'vitest';
import kilogolf, { type PluginOptions } from '../../src/build/rollup-plugin.ts';
import { build, check } from '../../src/index.ts';
import { BRIEF_CHECK, demo, makeProject } from './project.ts';

const QUICK = { effort: 'quick', verify: false } as const;

async function write(input: string[], dir: string, options: PluginOptions, before: Plugin[] = []) {
  const bundle = await rollup({ input, plugins: [...before, kilogolf(options)], logLevel: 'silent' });
  await bundle.write({ dir, format: 'iife' });
}

test('writes the same files as the build command', async () => {
  const project = makeProject({ 'bars/main.ts': demo() });
  await write([project.path('bars/main.ts')], project.path('rolled'), QUICK);
  await build(['bars/main.ts'], { ...QUICK, cwd: project.cwd });
  const names = readdirSync(project.path('rolled'));
  expect(names).toEqual(['bars.html', 'bars.js', 'bars.reference.js']);
  for (const name of names) expect(project.read(`rolled/${name}`)).toBe(project.read(`dist/${name}`));
  expect(await check(['bars/main.ts'], { ...QUICK, cwd: project.cwd, out: 'rolled' })).toMatchObject([{ ok: true }]);
});

test('works after other plugins, and fails an entry over budget once it is written', async () => {
  const project = makeProject({ 'demo.ts': `import width from 'virtual';\n${demo('#c33', 'width')}` });
  const virtual: Plugin = {
    name: 'virtual',
    resolveId: (source) => (source === 'virtual' ? '\0virtual' : null),
    load: (id) => (id === '\0virtual' ? 'export default 17' : null),
  };
  const options = { effort: 'quick', check: BRIEF_CHECK, budget: 9 } as const;
  await expect(write([project.path('demo.ts')], project.path('dist'), options, [virtual])).rejects.toThrow(
    'over the budget',
  );
  expect(project.read('dist/demo.js')).toContain('17');
});

test('refuses inputs that share a module', async () => {
  const user = "import { shared } from './shared'; shared();";
  const project = makeProject({ 'one.ts': user, 'two.ts': user, 'shared.ts': 'export const shared = () => c.fill();' });
  await expect(write(['one.ts', 'two.ts'].map(project.path), project.path('dist'), QUICK)).rejects.toThrow(
    'config of its own',
  );
});
