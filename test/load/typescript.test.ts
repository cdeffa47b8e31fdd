import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/index.ts';
import { logsOf, makeProject } from '../support/project.ts';
import { expectLogs } from './expect-logs.ts';

const config = (compilerOptions: object, rest = {}) => JSON.stringify({ compilerOptions, ...rest });

describe('an entry means what tsc makes of all its files', () => {
  test.each<[string, Record<string, string>, unknown[]]>([
    [
      "an enum that counts on from another file's enum, through a barrel",
      {
        'demo.ts': `import * as all from './barrel'; enum B { X = all.A.Last + 1, Y } log(B.X, B.Y, B[3]);`,
        'barrel.ts': `export * from './a';`,
        'a.ts': 'export enum A { First, Last }',
      },
      [2, 3, 'Y'],
    ],
    [
      'enums that rest on a whole power',
      {
        'demo.ts': `enum Bit { Low = 2 ** 3, Next, Both = Low | Next << 1, Own = 1 } log(Bit.Next, Bit.Both, Bit[8], Bit.Own);`,
      },
      [9, 26, 'Low', 1],
    ],
    [
      'enums that are infinite',
      { 'demo.ts': `enum Far { Away = Infinity, Beyond } log(String(Far.Beyond));` },
      ['Infinity'],
    ],
    [
      'an ambient enum in a declaration file that the config includes',
      { 'tsconfig.json': '{}', 'keys.d.ts': 'declare const enum Key { Up = 38 }', 'demo.ts': 'log(Key.Up);' },
      [38],
    ],
    [
      'an ambient enum in a global block, a reference and a package',
      {
        'tsconfig.json': config({ types: ['keys'] }, { include: ['*.ts'] }),
        'node_modules/@types/keys/index.d.ts': 'declare namespace Pad { const enum Key { A = 1 } }',
        'node_modules/typed/index.d.ts': `export const enum Mode { On = 'on' }`,
        'global.ts': 'export {}; declare global { const enum Tone { Low = -2 } }',
        'far/more.d.ts': 'declare const enum More { C = 3 }',
        'demo.ts': `/// <reference path="far/more.d.ts" />
          import { Mode } from 'typed'; log(Pad.Key.A, Tone.Low, More.C, Mode.On);`,
      },
      [1, -2, 3, 'on'],
    ],
    [
      'an ambient enum under verbatimModuleSyntax',
      {
        'tsconfig.json': config({ verbatimModuleSyntax: true }),
        'keys.d.ts': 'export const enum Pad { B = -2 }',
        'demo.ts': `import { Pad } from './keys'; declare const enum Key { Up = 38 } log(Key.Up, Key['Up'], 1 - Pad.B);`,
      },
      [38, 38, 3],
    ],
    [
      "its own enum, not another entry's of the same name",
      { 'tsconfig.json': '{}', 'a.ts': 'const enum K { A = 1 }', 'demo.ts': 'const enum K { A = 2 } log(K.A);' },
      [2],
    ],
    [
      'merged namespaces and enums',
      {
        'demo.ts': `namespace Shape { export const sides = 4; export let made = 0; }
          namespace Shape { export const twice = sides * 2; made++; }
          namespace Way { export const first = 1; } enum Way { Up } enum Way { Down = 5, Left }
          import twice = Shape.twice;
          log(twice, Shape.made, Object.keys(Way).length, Way.first, Way.Left);`,
      },
      [8, 1, 7, 1, 6],
    ],
    [
      'types that are exported again without `type`',
      {
        'demo.ts': `import { Size, one } from './barrel'; const size: Size = one; log(size);`,
        'barrel.ts': `import { Other } from './part'; export { Size, one } from './part'; export { Other };`,
        'part.ts': 'export type Size = number; export interface Other {} export const one = 1;',
      },
      [1],
    ],
    [
      'the TypeScript file, though an old output lies beside it',
      {
        'demo.ts': `import { n } from './n.js'; log(n);`,
        'n.ts': 'export const n = 1;',
        'n.js': 'export const n = 2;',
      },
      [1],
    ],
    [
      '`import = require`, `export =` and .tsx',
      {
        'demo.ts': `import one = require('./one.cjs'); import { two } from './two'; log(one, two);`,
        'one.cts': 'const one: number = 1; export = one;',
        'two.tsx': 'export const two: number = 2;',
      },
      [1, 2],
    ],
    [
      'JSX with a factory',
      {
        'tsconfig.json': config({ jsx: 'react', jsxFactory: 'make' }),
        'demo.ts': `import './part';`,
        'part.tsx': 'const make = (tag: string) => tag; log(<b />);',
      },
      ['b'],
    ],
    [
      'TypeScript in a package, and behind JavaScript',
      {
        'demo.ts': `import { one } from 'raw'; import { two } from './plain.js'; log(one, two);`,
        'node_modules/raw/package.json': '{ "main": "main.ts" }',
        'node_modules/raw/main.ts': 'export const one: number = 1;',
        'plain.js': `export { two } from './two.ts';`,
        'two.ts': 'export const two: number = 2;',
      },
      [1, 2],
    ],
    [
      'standard decorators and `accessor`',
      {
        'demo.ts': `const twice = (method: any) => function (this: any) { return method.call(this) * 2; };
          class Box { accessor side = 3; @twice size() { return this.side; } }
          log(new Box().size(), Object.keys(new Box()));`,
      },
      [6, []],
    ],
    [
      'experimental decorators, with metadata',
      {
        'tsconfig.json': config({ experimentalDecorators: true, emitDecoratorMetadata: true, lib: ['es2015'] }),
        'demo.ts': `(Reflect as any).metadata = (_: string, type: any) => () => { log(type === Map); };
          const mark = (_: object, key: string) => { log(key); };
          class Box { @mark side!: Map<string, number>; }`,
      },
      [true, 'side'],
    ],
    [
      'code with type errors',
      { 'tsconfig.json': config({ noEmitOnError: true }), 'demo.ts': `const n: string = 1; log(n);` },
      [1],
    ],
  ])('%s', async (_, files, logs) => {
    await expectLogs(files, logs);
  });

  test.each([
    [{}, ['demo']],
    [{ verbatimModuleSyntax: true }, ['part', 'demo']],
  ])('an import whose names are not used, under %j', async (options, logs) => {
    const files = { 'demo.ts': `import { n } from './part'; log('demo');`, 'part.ts': `export const n = log('part');` };
    await expectLogs({ ...files, 'tsconfig.json': config(options) }, logs);
  });

  test('a change to a file that gives no code is watched, and seen by the next load', async () => {
    const project = makeProject({
      'tsconfig.json': '{ "extends": "./base.json" }',
      'base.json': '{}',
      'keys.d.ts': 'declare const enum Key { Up = 1 }',
      'first.ts': 'export const enum Start { At = 10 }',
      'demo.ts': `import { Start } from './first'; class Dot { x?: number } log(Key.Up, Start.At, 'x' in new Dot());`,
    });
    const { files, code } = await project.load();
    expect(files).toEqual(
      expect.arrayContaining(['tsconfig.json', 'base.json', 'keys.d.ts', 'first.ts'].map(project.path)),
    );
    expect(logsOf(code)).toEqual([1, 10, true]);
    for (const [file, text, logs] of [
      ['keys.d.ts', 'declare const enum Key { Up = 2 }', [2, 10, true]],
      ['first.ts', 'export const enum Start { At = 20 }', [2, 20, true]],
      ['base.json', config({ target: 'es2020' }), [2, 20, false]],
    ] as const) {
      project.write(file, text);
      expect(logsOf((await project.load()).code)).toEqual(logs);
    }
  });
});

describe('class fields', () => {
  const source = `class Base { set x(value: number) { log('set'); } }
    class Dot extends Base { x = 1; hit?: boolean; } log(Object.keys(new Dot()));`;
  const [defined, assigned] = [[['x', 'hit']], ['set', []]];

  test.each<[string, Record<string, string>, unknown[]]>([
    ['no config', {}, defined],
    ['a new target', { 'tsconfig.json': config({ target: 'es2022' }) }, defined],
    ['an old target', { 'tsconfig.json': config({ target: 'es2020' }) }, assigned],
    [
      'an old target and the option',
      { 'tsconfig.json': config({ target: 'es5', useDefineForClassFields: true }) },
      defined,
    ],
    [
      'a config with a BOM, CRLF and comments that extends a package',
      {
        'tsconfig.json': '\ufeff{\r\n// Shared.\r\n"extends": "shared/tsconfig.json",\r\n}',
        'node_modules/shared/tsconfig.json': config({ useDefineForClassFields: false }),
      },
      assigned,
    ],
    [
      'a config that only refers to others',
      {
        'tsconfig.json': config({}, { files: [], references: [{ path: './tsconfig.app.json' }] }),
        'tsconfig.app.json': config({ target: 'es2020' }),
      },
      assigned,
    ],
  ])('follow %s', async (_, files, logs) => {
    await expectLogs({ ...files, 'demo.ts': source }, logs);
  });

  test("follow the entry's config, not one nearer to an imported file", async () => {
    const files = { 'part/tsconfig.json': config({ target: 'es2020' }), 'part/dot.ts': source };
    await expectLogs({ ...files, 'demo.ts': `import './part/dot';` }, defined);
  });

  test('an assigned static stays a field unless it meets a setter', async () => {
    const { code } = await expectLogs(
      {
        'tsconfig.json': config({ useDefineForClassFields: false }),
        'demo.ts': `class Base { static set size(value: number) { log(value); } }
          class Box extends Base { static size = 1; static count = 2; area = this.side * 2; constructor(public side: number) { super(); } }
          log(new Box(3), Box.count);`,
      },
      [1, { side: 3, area: 6 }, 2],
    );
    expect(code).toContain('static count = 2');
  });

  test('a parameter property is not declared as well, where nothing can tell', async () => {
    const { code } = await expectLogs(
      { 'demo.ts': 'class Dot { age = 0; constructor(public x: number) {} } log(new Dot(1).x);' },
      [1],
    );
    expect(code).not.toMatch(/^\s*x;/m);
  });

  test.each([
    [
      'the order of keys',
      'class A { y = 0; constructor(public x = 1) {} } for (const key in new A()) log(key);',
      ['x', 'y'],
    ],
    [
      'the order of copied keys',
      'class A { y = 0; constructor(public x = 1) {} } log(JSON.stringify({ ...new A() }));',
      ['{"x":1,"y":0}'],
    ],
    [
      'an inherited setter',
      'class B { set x(_: number) {} } class A extends B { constructor(public x = 1) { super(); } } log(new A().x);',
      [1],
    ],
    [
      "a built-in's setter",
      'class A extends Map { constructor(public size = 1) { super(); } } log(new A().size);',
      [1],
    ],
    [
      "a parent's value",
      'class B { x = 5 } class A extends B { y = this.x ?? 0; x: any; z = this.x ?? 0; constructor() { super(); this.x = 1; } } log(new A().z);',
      [0],
    ],
  ])('a declared field stays where it shows in %s', async (_, code, logs) => {
    await expectLogs({ 'demo.ts': code }, logs);
  });
});

describe('tsconfig.json', () => {
  test('paths and baseUrl find TypeScript, JavaScript and JSON, from either language', async () => {
    const project = makeProject({
      'tsconfig.json': '{ "extends": "./config/base.json" }',
      'config/base.json': config({ baseUrl: '..', paths: { '@/*': ['parts/*'] } }),
      'parts/one.ts': 'export const one: number = 1;',
      'parts/two.js': `export { one as two } from '@/one';`,
      'parts/two.d.ts': 'export const two: number;',
      'parts/data.json': '[3]',
      'demo.ts': `import { two } from '@/two'; import data from '@/data.json'; import { one } from 'parts/one'; log(one, two, data);`,
      'plain.js': `import { one } from '@/one'; import { one as same } from './parts/one.js'; log(one, same);`,
    });
    expect(logsOf((await project.load()).code)).toEqual([1, 1, [3]]);
    expect(logsOf((await project.load('plain.js')).code)).toEqual([1, 1]);
  });

  test.each([
    ['{\n"compilerOptions": { "strict": } }', /tsconfig\.json:2:\d+: bad TypeScript settings/],
    ['{\n"compilerOptions": { "useDefineForClassField": true } }', /tsconfig\.json:2:\d+: .*Did you mean/],
    ['{ "extends": "./gone.json" }', /tsconfig\.json.*gone\.json/],
    ['{ "files": [], "references": [{ "path": "./gone.json" }] }', /gone\.json: .*does not exist/],
  ])('a mistake is named: %s', async (text, message) => {
    const error = await makeProject({ 'tsconfig.json': text, 'demo.ts': 'log(1);' })
      .load()
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });

  test.each([
    ['part.tsx', 'export const Part = {\nA: <b /> };', /part\.tsx:2:4: a browser cannot run JSX/],
    ['part.ts', 'export const enum Part {\nA = }', /part\.ts:2:\d+: syntax error/],
  ])('a mistake in %s is named', async (file, text, message) => {
    const project = makeProject({ 'demo.ts': `import { Part } from './part'; log(Part.A);`, [file]: text });
    await expect(project.load()).rejects.toThrow(message);
  });
});

test.each([
  ['enum Unit { Fine = 10 ** -4 } log(Unit.Fine);', 10 ** -4],
  ['const enum Unit { Fine = 10 ** -4, Next } log(Unit.Next);', 10 ** -4 + 1],
  [`import { FINE } from './fine'; const enum Unit { Fine = -FINE } log(Unit['Fine']);`, -(10 ** -4)],
  [`import { Far } from './fine'; enum Unit { Fine = Far.Fine * 2 } log(Unit.Fine);`, 10 ** -4 * 2],
])('leaves a power that engines may round differently to the browser: %s', async (source, value) => {
  const fine = 'export const FINE = 10 ** -4; export const enum Far { Fine = FINE }';
  const { code } = await expectLogs({ 'demo.ts': source, 'fine.ts': fine }, [value]);
  expect(code).not.toMatch(/0\.000|999/);
});
