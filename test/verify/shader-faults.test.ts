import { afterAll, expect, test } from 'vitest';
import { shaderFindings } from '../../src/pipeline/shader-faults.ts';
import { targets } from '../../src/targets/targets.ts';
import { Verifier } from '../../src/verify/verifier.ts';
import { makeProject } from '../support/project.ts';

const verifier = new Verifier();
afterAll(() => verifier.close());

const TINY = { width: 32, height: 18, seeds: [1], frames: [1] };

const MAIN = `import fragment from './scene.frag';
const program = g.createProgram();
const vertex = 'attribute vec4 corner;\\nvoid main() { gl_Position = corner; }';
for (const [type, text] of [[g.VERTEX_SHADER, vertex], [g.FRAGMENT_SHADER, '#define SEED ' + Math.random() + '\\n' + fragment]]) {
  const shader = g.createShader(type);
  g.shaderSource(shader, text);
  g.compileShader(shader);
  g.attachShader(program, shader);
}
g.linkProgram(program);`;

async function findings(fragment, main = MAIN) {
  const program = await makeProject({ 'demo.js': main, 'scene.frag': fragment }).load('demo.js');
  const { shaderFaults = [] } = await verifier.check(program.reference(), undefined, targets['js1k-webgl'], TINY);
  return shaderFindings(program, shaderFaults).map(
    ({ place, message }) => `${place.file.split(/[\\/]/).at(-1)}:${place.line}:${place.column + 1}: ${message}`,
  );
}

const HEAD = 'precision highp float;\n';

test("the driver's message stands at its source line, even in a shader that is put together at run time", async () => {
  expect(await findings(`${HEAD}void main() {\n  gl_FragColor = vec4(SEED);\n}`)).toEqual([]);
  expect(await findings(`${HEAD}void main() {\n  gl_FragColor = vec4(glow);\n}`)).toEqual([
    "scene.frag:3:23: A shader does not compile: 'glow': undeclared identifier",
  ]);
  expect(await findings(`${HEAD}void main() {}`, MAIN.replace('= corner', '= corner.q.w'))).toEqual(
    expect.arrayContaining([expect.stringMatching(/^demo.js:3:\d+: A shader does not compile/)]),
  );
});

test('a failed link is put at the variable that it names', async () => {
  expect(await findings(`${HEAD}\nvarying vec4 tint;\nvoid main() { gl_FragColor = tint; }`)).toEqual([
    expect.stringMatching(/^scene.frag:3:14: The shaders do not link: .*tint/),
  ]);
});

test('a shader that only the packed file breaks is a difference, though no frame shows it', async () => {
  const script = (body) =>
    `g.clearColor(1,0,0,1);onclick=0;b.append("x");s=g.createShader(35633);g.shaderSource(s,"void main(){${body}}");g.compileShader(s)`;
  const { verdict, message } = await verifier.check(script(''), script('x;'), targets['js1k-webgl'], TINY);
  expect(verdict).toBe('differs');
  expect(message).toMatch(/Only in the packed file does a shader fail to compile: .*undeclared/);
});
