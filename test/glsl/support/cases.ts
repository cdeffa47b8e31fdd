/**
 * Fixture files. Each case is a heading, some GLSL and, where one is expected, a last line `→ result`:
 *
 *     # applies (modern, tidy): what the case shows
 *
 * The GLSL is the body of `draw`, or functions with `draw` among them, in a page that has the uniforms below and shows
 * `o`. A `whole` fragment shader and a `vertex` shader have no page. `vitest -u` writes the results.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const GIVEN = 'precision highp float; uniform float x, y; uniform vec3 p, q; uniform sampler2D t; vec4 o = vec4(0);';
const PAGES = {
  first: { before: GIVEN, after: 'void main() { draw(); gl_FragColor = fract(o); }' },
  modern: { before: `#version 300 es\n${GIVEN} out vec4 pixel;`, after: 'void main() { draw(); pixel = fract(o); }' },
};

function parseCase(text) {
  const [, heading, verb, list = '', title, written] = /^(# (\w+)(?: \((.*?)\))?: (.*))\n([^→]*)/.exec(text);
  const flags = list.split(', ');
  const page =
    flags.includes('whole') || flags.includes('vertex')
      ? undefined
      : PAGES[flags.includes('modern') ? 'modern' : 'first'];
  const shadersOf = (code) =>
    flags.includes('vertex')
      ? { vertex: code, fragment: 'void main() { gl_FragColor = gl_FragCoord / 8.; }' }
      : { fragment: page ? page.before + code + page.after : code };
  return {
    verb,
    title,
    code: page && !written.includes('draw') ? `void draw() { ${written} }` : written,
    settings: { page, clampsColours: !flags.includes('floats') },
    tidies: flags.includes('tidy'),
    shadersOf,
    text: `${heading}\n${written.trim()}\n`,
  };
}

export const fixturesIn = (folder) =>
  readdirSync(folder).map((file) => ({
    name: file.replace('.txt', ''),
    path: join(folder, file),
    cases: readFileSync(join(folder, file), 'utf8')
      .split(/^(?=# )/m)
      .map(parseCase),
  }));
