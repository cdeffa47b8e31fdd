import { describe, expect, it } from 'vitest';
import { GolfError } from '../../src/base/errors.ts';
import { printDraft } from '../../src/text/layout.ts';
import { read, stateOf } from './support/rewriting.ts';

const print = (text, settings) => printDraft(stateOf(text, [], settings).draft);
const shader = (body, head = '') => `precision highp float;${head}\nvoid main() { ${body} }`;
const valueOf = (value, head) =>
  /gl_FragColor=vec4\((.*)\);/.exec(print(shader(`gl_FragColor = vec4(${value});`, `\n${head}`)))[1];

describe('the preprocessor', () => {
  it.each([
    ['a macro in a macro', 'TWICE(TWICE(N))', '#define N 3\n#define TWICE(a) (a) * 2', '3*2*2'],
    ['no parentheses that a macro lacks', 'SUM * 3', '#define SUM 1 + 2', '1+2*3'],
    ['a name that is its own macro', 'a', 'uniform float a;\n#define a a * a', 'a*a'],
    ['a space before the parenthesis', 'F', '#define F (1 + 2) * 3', '(1+2)*3'],
    ['a macro that gives a macro', 'G(4)', '#define F(a) -a\n#define G F', '-4'],
    ['a continued line', 'N', '#define N 1 + \\\r\n 2 // three', '1+2'],
    [
      'conditions',
      'N',
      '#if defined GL_ES && 1 << 2 == 3\n#define N 1\n#elif !defined(N)\n#define N 2\n#else\n#error\n#endif',
      '2',
    ],
    ['a branch in a skipped branch', 'N', '#define N 1\n#if 0\n#if GL_UNKNOWN\n#else\n#undef N\n#endif\n#endif', '1'],
  ])('reads %s', (_, value, head, expected) => expect(valueOf(value, head)).toBe(expected));

  it('keeps the lines that the compiler needs', () => {
    const text =
      '#version 300 es\n#extension GL_OVR_multiview2 : enable\n#line 7\nvoid main() { gl_Position = vec4(1); }';
    expect(print(text)).toBe('#version 300 es\n#extension GL_OVR_multiview2:enable\nvoid main(){gl_Position=vec4(1);}');
  });
});

it('writes each number as the shortest of its 32-bit value', () => {
  expect(valueOf('0.50 + 1000.0 + 0.0001 + 3.14159265358979 + 16777217.0, 010, 0x10, 2.0', '')).toBe(
    '.5+1e3+1e-4+3.1415927+16777216.,8,16,2',
  );
});

it('reads a file with a byte order mark, CRLF and any script in its comments as a clean one', () => {
  const text = shader('// größe 大小 🌙\ngl_FragColor = vec4(N);', '\n#define N 1\n');
  expect(print(`\ufeff${text.replaceAll('\n', '\r\n')}`, { origins: Array(200).fill(0) })).toBe(
    print(text, { origins: Array(200).fill(0) }),
  );
});

it('reads what the parser alone does not', () => {
  const head = '#version 300 es\nstruct S { int a[3]; };; uniform S s; float sample(float buffer) { return buffer; };';
  expect(print(`${head} void main() { gl_PointSize = sample(float(s.a.length())); }`)).toBe(
    '#version 300 es\nstruct S{int a[3];};uniform S s;float a(float a){return a;}void main(){gl_PointSize=a(float(3));}',
  );
});

it('gives each variable the precision that held where it was declared', () => {
  const text = 'precision lowp float; uniform float a; precision highp float; uniform float b;';
  expect(print(`${text} void main() { precision mediump float; float c = a; gl_FragColor = vec4(b, c, 0, 1); }`)).toBe(
    'precision highp float;uniform lowp float a;uniform float b;void main(){mediump float c=a;gl_FragColor=vec4(b,c,0,1);}',
  );
});

it('keeps const only where the language or the arithmetic needs it', () => {
  const body =
    'const int n = 2; const float a = .3; const vec2 b = vec2(.1); for (int i = 0; i < n; i++) gl_FragColor += sin(a) * b.xyxy;';
  expect(print(shader(body))).toContain('const int n=2;const float a=.3;vec2 b=vec2(.1);');
});

it("pins a hint that an array's length or a condition depends on", () => {
  const text = shader(
    'float a[N]; a[0] = float(N); gl_FragColor = vec4(a[0], .1 /*or .2*/, 0, 1);',
    '\n#define N 2 /*or 3*/\n',
  );
  const { unit } = stateOf(text, []).shaders[0];
  expect(unit.nodes.filter(({ kind }) => kind === 'hint').map(({ options }) => options.length)).toEqual([2]);
  expect(print(text)).toContain('float a[2];a[0]=float(2);');
});

it.each([
  ['void main() { float a = 1. ^}', 'unexpected "}"'],
  ['void main() { a = ^@; }', 'unexpected "@"'],
  ['void main() { for (;;) { if (a) b = f(1,\n 2 + ^); } }', 'unexpected ")"'],
  ['void main() { vec2 a = b\n ^float c; }', 'unexpected "float"'],
  ['void main() ^{', 'the shader ends too soon'],
  ['#define F(a, b) a\nvoid main() { ^F(1); }', 'F takes 2 arguments'],
  ['#define BAD 1 2\nvoid main() { int a = ^BAD; }', 'unexpected "2"'],
  ['void main() {}\n^#ifdef A', 'no #endif'],
])('points at the syntax error in %j', (marked, message) => {
  const attempt = () => read(marked.replace('^', ''));
  expect(attempt).toThrow(GolfError);
  expect(attempt).toThrow(
    expect.objectContaining({ offset: marked.indexOf('^'), message: expect.stringContaining(message) }),
  );
});

it.each([
  [shader('gl_FragColor = ^missing;'), '"missing" is not declared'],
  [shader('float ^a = 1;'), 'int stands where'],
  [shader('gl_FragColor = gl_FragCoord ^* 2;'), 'there is no vec4 * int'],
  ['void main() { float ^a = 1.; }', 'no precision is stated for float'],
  ['#ifdef ^GL_FRAGMENT_PRECISION_HIGH\n#endif', 'only the browser knows'],
  ['^#version 330\nvoid main() {}', 'WebGL does not accept #version 330'],
  [shader('f();', 'void f(); ^void f() { f(); }'), 'f calls itself'],
  ['#version 300 es\n^uniform B { int a; }; void main() {}', 'uniform block'],
  ['^void other() {}', 'no main function'],
])('leaves %j alone, and says why', (marked, clause) => {
  expect(read(marked.replace('^', ''))).toEqual({
    reason: expect.stringContaining(clause),
    offset: marked.indexOf('^'),
  });
});
