import { describe, expect, test } from 'vitest';
import { packageRoot } from '../../src/base/package.ts';
import { loadCompiler } from '../../src/load/bundle/compiler.ts';
import { findEntries } from '../../src/project/entries.ts';
import { highlight } from '../../src/workbench/highlight.ts';
import { logsOf, makeProject } from '../support/project.ts';

const SHADER = `// Ünï \`code\` \${and} a back\\slash
float wave(float phase) {
  return sin(phase * 0.263);
}
void main() { gl_FragColor = vec4(wave(1.0)); }
`;

const withShader = (text, name = 'scene.frag', query = '') =>
  makeProject({ 'demo.ts': `import scene from './${name}${query}';\nlog(scene);`, [name]: text });

const placeOf = (program, needle) => program.locate(program.code.indexOf(needle));

describe('a shader file', () => {
  test.each([
    ['scene.frag', '', SHADER],
    ['scene.vert', '?raw', SHADER],
    ['my scène.glsl', '', `\uFEFF${SHADER.replaceAll('\n', '\r\n')}`],
  ])('%s%s is imported as its text, and watched', async (name, query, saved) => {
    const project = withShader(saved, name, query);
    const program = await project.load();
    expect(logsOf(program.reference())).toEqual([SHADER]);
    expect(program.files).toContain(project.path(name));
    expect(placeOf(program, '0.263')).toEqual({ file: project.path(name), line: 3, column: 21, function: 'wave' });
    expect(placeOf(program, 'slash')).toMatchObject({ line: 1, column: SHADER.indexOf('slash') });
  });

  test('that is missing or not text is refused', async () => {
    await expect(makeProject({ 'demo.ts': `\nimport text from './no.frag?raw'; log(text);` }).load()).rejects.toThrow(
      /demo.ts:2:18: cannot find '.\/no.frag\?raw'/,
    );
    await expect(withShader(Buffer.from([255, 254, 118, 0])).load()).rejects.toThrow(/scene.frag: .* UTF-8/);
  });

  test('changes the fingerprint with its code, and not with its comments or layout', async () => {
    const texts = [SHADER, `${SHADER.replace('Ünï', '').replaceAll(' * ', '*')}\n\n`, SHADER.replace('263', '264')];
    const [first, same, other] = await Promise.all(
      texts.map(async (text) => (await withShader(text).load()).fingerprint),
    );
    expect(same).toBe(first);
    expect(other).not.toBe(first);
  });

  test('has a type for editors', () => {
    const ts = loadCompiler();
    const imports = ['a.glsl', 'a.frag', 'a.vert?raw'].map((name, index) => `import s${index} from './${name}';`);
    const project = makeProject({ 'demo.ts': `${imports.join('')} export const wrong: number[] = [s0, s1, s2];` });
    const files = [project.path('demo.ts'), `${packageRoot}/src/targets/globals/js1k-webgl.d.ts`];
    const program = ts.createProgram(files, { module: ts.ModuleKind.Preserve, types: [], lib: ['lib.es5.d.ts'] });
    const messages = program.getSemanticDiagnostics(program.getSourceFile(files[0])).map((each) => each.messageText);
    expect(messages).toEqual(Array(3).fill("Type 'string' is not assignable to type 'number'."));
  });
});

test('GLSL in a template is traced to its line and function, and coloured', async () => {
  const source = `const STEPS: number = 4;
function start(): void {
  log(\`
    float glow() { return float(\${STEPS}) * 0.7; }
    void main() { gl_FragColor = vec4(glow() * 0.9); } // done
  \`, "void main() {\\n\\tgl_Position = vec4(0.3); }");
}
start();`;
  const program = await makeProject({ 'demo.ts': source }).load();
  const column = (line, needle) => source.split('\n')[line - 1].indexOf(needle);
  expect(placeOf(program, '0.7')).toMatchObject({ line: 4, column: column(4, '0.7'), function: 'glow' });
  expect(placeOf(program, '0.9')).toMatchObject({ line: 5, column: column(5, '0.9'), function: 'main' });
  expect(placeOf(program, '0.3')).toMatchObject({ line: 6, column: column(6, '0.3'), function: 'main' });

  const lines = highlight('demo.ts', source);
  expect(lines.map((runs) => runs.map(({ text }) => text).join('')).join('\n')).toBe(source);
  expect(lines[4].filter(({ kind }) => kind).map(({ text, kind }) => `${kind} ${text}`)).toEqual([
    'tok-typeName void',
    'tok-typeName vec4',
    'tok-number 0.9',
    'tok-comment  // done',
  ]);
});

describe('hints', () => {
  const HINTED = `#define SPEED 0.263 /* roughly */
float wave() { return 2.0 /* oneOf(3.0, 4.) */ * float(47 /* roughly(0.1) */ + 1 /* roughly speaking */); }`;

  test.each(['demo.ts', 'scene.frag'])('are comments after a number, in %s', async (entry) => {
    const program = await withShader(HINTED).load(entry);
    const { hints, code } = program;
    expect(hints.map(({ start, end }) => code.slice(start, end))).toEqual(['0.263', '2.0', '47']);
    expect(hints[0].options).toContain('0.26');
    expect(hints[1].options).toEqual(['2.0', '3.0', '4.']);
    expect(hints[2].options.filter((option) => !/^(4[3-9]|5[01])$/.test(option))).toEqual([]);
    expect(program.reference()).toContain(HINTED);
    expect(program.reference({ [hints[1].key]: 2 })).toContain('return 4. /* oneOf');
  });

  test.each([
    ['x /* roughly */', 'straight after a decimal number'],
    ['1.0 /* roughly(-1) */', 'a tolerance of 0 or more'],
    ['1.0 /* oneOf(2) */', 'of the same type, float'],
    ['1.0 /* oneOf */', 'the other numbers'],
  ])('%s is refused at its line', async (hint, message) => {
    await expect(withShader(`\nfloat x = ${hint};`).load()).rejects.toThrow(
      new RegExp(`scene.frag:2:\\d+: .*${message}`),
    );
  });
});

describe('a shader as an entry', () => {
  const FILES = { 'entries/demo.ts': '', 'entries/demo.frag': '', 'entries/sun/main.frag': '' };
  const find = async (files, specs, options = {}) =>
    (await findEntries(specs, { cwd: makeProject(files).cwd, ...options })).map(
      ({ name, settings }) => `${name} ${settings.contest}`,
    );

  test('is found by itself only where its contest takes a shader', async () => {
    expect(await find(FILES, [])).toEqual(['demo js1k']);
    const manifest = JSON.stringify({ kilogolf: { entries: { sun: { contest: 'js1024-shader' } } } });
    expect(await find({ ...FILES, 'package.json': manifest }, [])).toEqual(['demo js1k', 'sun js1024-shader']);
    expect(await find(FILES, ['demo', 'sun'])).toEqual(['demo js1k', 'sun js1024-shader']);
  });

  test('and a contest of the other kind are refused', async () => {
    await expect(find(FILES, ['sun'], { contest: 'js1k' })).rejects.toThrow('js1k takes JavaScript');
    await expect(find(FILES, ['demo'], { contest: 'js1024-shader' })).rejects.toThrow('takes a .frag file');
    await expect(makeProject({ 'a.frag': '// nothing' }).load('a.frag')).rejects.toThrow('the shader is empty');
  });
});
