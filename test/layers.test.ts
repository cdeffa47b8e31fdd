import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { packageRoot } from '../src/base/package.ts';

/** A folder imports only from those before it. */
const LAYERS =
  'base text js glsl compress search targets pipeline load baselines verify fit project workbench cli'.split(' ');
const LANGUAGE_LAYERS = ['tree', 'analysis', 'read', 'rewrites', 'lower', 'print'];
const SHOWCASE = ['terrain', 'gallery'];

const root = join(packageRoot, 'src');
const imports = readdirSync(root, { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .flatMap((file) => {
    const from = file.replaceAll(sep, '/');
    return ts.preProcessFile(readFileSync(join(root, file), 'utf8')).importedFiles.map(({ fileName }) => ({
      from,
      to: fileName.startsWith('.') ? posix.join(posix.dirname(from), fileName) : `package:${fileName}`,
    }));
  });
const own = imports.filter(({ from, to }) => from.includes('/') && to.includes('/') && !to.startsWith('package:'));
const top = (file) => file.split('/')[0];
const isBefore = (order, one, other) => order.includes(one) && order.indexOf(one) <= order.indexOf(other);

test('a folder imports only from those before it, and the toolchain never from the showcase', () => {
  const order = [...LAYERS, ...SHOWCASE];
  expect(own.length).toBeGreaterThan(1000);
  expect(own.filter(({ from, to }) => !isBefore(order, top(to), top(from)))).toEqual([]);
});

test("a language's folders are in order too", () => {
  const inner = own.filter(({ from, to }) => ['js', 'glsl'].includes(top(from)) && top(from) === top(to));
  const part = (file) => (file.split('/').length > 2 ? file.split('/')[1] : 'top');
  expect(inner.filter(({ from, to }) => !isBefore([...LANGUAGE_LAYERS, 'top'], part(to), part(from)))).toEqual([]);
});

test('no two folders beside each other import each other', () => {
  const pairOf = ({ from, to }) => {
    const [one, other] = [from, to].map((file) => file.split('/').slice(0, -1));
    const depth = one.findIndex((name, index) => name !== other[index]);
    return depth >= 0 && other[depth] ? [one, other].map((path) => path.slice(0, depth + 1).join('/')) : undefined;
  };
  const pairs = own.map(pairOf).filter(Boolean);
  const known = new Set(pairs.map(String));
  expect(pairs.filter((pair) => known.has(String(pair.toReversed())))).toEqual([]);
});

test('the search knows no language and no compressor, but for where it looks them up', () => {
  const isParticular = (file) => /^(js|glsl)\/|^compress\/.*\//.test(file);
  const users = own.filter(({ from, to }) => top(from) === 'search' && isParticular(to)).map(({ from }) => from);
  expect([...new Set(users)].sort()).toEqual(['search/chain.ts', 'search/types.ts']);
});

test('nothing up to the pipeline touches files', () => {
  const early = imports.filter(({ from }) => isBefore(LAYERS, top(from), 'pipeline'));
  expect(early.filter(({ to }) => /^package:(node:(fs|child_process)|write-file-atomic)/.test(to))).toEqual([]);
});
