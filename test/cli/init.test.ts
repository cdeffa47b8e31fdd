import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../src/build/package.ts';
import { makeProject } from '../build/project.ts';
import { kilogolf } from './run.ts';

test.each(['canvas', 'terrain'])('the %s template type-checks, and builds with room to spare', (template) => {
  const { cwd } = makeProject({});
  expect(kilogolf(cwd, ['init', 'My Démo', '--template', template]).status).toBe(0);
  const project = join(cwd, 'My Démo');
  mkdirSync(join(project, 'node_modules'));
  const spec = JSON.parse(readFileSync(join(project, 'package.json'), 'utf8')).devDependencies.kilogolf;
  symlinkSync(join(project, spec.replace('file:', '')), join(project, 'node_modules/kilogolf'), 'junction');

  const tsc = join(packageRoot, 'node_modules/typescript/bin/tsc');
  expect(spawnSync(process.execPath, [tsc], { cwd: project, encoding: 'utf8' })).toMatchObject({
    status: 0,
    stdout: '',
  });
  const built = kilogolf(project, ['build', '--json', '--effort', 'quick', '--seeds', '1', '--frames', '3']);
  const [report] = JSON.parse(built.stdout).entries;
  expect(report).toMatchObject({ ok: true, pixels: 'same' });
  expect(report.left).toBeGreaterThan(100);
});

test.each(['tsconfig.json', 'entries'])('a %s that is in the way stops it before it writes anything', (name) => {
  const { cwd } = makeProject({ [`site/${name}`]: 'mine' });
  const { status, stderr } = kilogolf(cwd, ['init', 'site']);
  expect(status).toBe(2);
  expect(stderr).toContain(join('site', name));
  expect(readdirSync(join(cwd, 'site'))).toEqual([name]);
  expect(readFileSync(join(cwd, 'site', name), 'utf8')).toBe('mine');
});
