/** WebGL's boilerplate in the forms that people write, now and then out of order or with a step that breaks a pattern. */
export function generateWebGl(random, isOwn) {
  const pick = (options) => options[random.below(options.length)];
  const mostly = (usual, ...others) => (random.chance(0.88) ? usual : pick(others));
  const [corners, mode, count] = pick([
    ['-1, -1, 3, -1, -1, 3', pick(['TRIANGLES', 'TRIANGLE_FAN']), 3],
    ['-1, -1, 1, -1, -1, 1, 1, 1', mostly('TRIANGLE_STRIP', 'TRIANGLE_FAN', 'TRIANGLES'), mostly(4, 3)],
    ['-1, -1, 1, -1, 1, 1, -1, 1', mostly('TRIANGLE_FAN', 'TRIANGLE_STRIP'), 4],
    [`-1, -1, 1, -1, -1, 1, ${mostly('-1, 1, 1, -1, 1, 1', '-1, -1, 1, -1, 1, 1')}`, 'TRIANGLES', 6],
    [`-1, -1, ${pick([2, 2.5, 200, -0])}, -1, -1, 4`, 'TRIANGLES', mostly(3, 4)],
  ]);
  const [array, type] = pick([
    ['Float32Array', mostly('FLOAT', 'BYTE')],
    ['Int16Array', 'SHORT'],
    ['Int8Array', 'BYTE'],
  ]);
  const [canvas, lookup] = [isOwn ? 'canvas' : 'a', (name) => `gl.getUniformLocation(program, "${name}")`];
  const setUp = [
    'add(gl.VERTEX_SHADER, "first");',
    'add(gl.FRAGMENT_SHADER, "second");',
    'gl.linkProgram(program);',
    'gl.useProgram(program);',
    'gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());',
    `gl.bufferData(gl.ARRAY_BUFFER, new ${array}([${corners}]), gl.STATIC_DRAW);`,
    'gl.enableVertexAttribArray(0);',
    `gl.vertexAttribPointer(0, 2, gl.${type}, ${mostly(false, true)}, ${mostly(0, 4, 8)}, ${mostly(0, 4)});`,
  ];
  const extra = () =>
    pick([
      `gl.viewport(0, 0, ${mostly(pick([`${canvas}.width`, 'gl.drawingBufferWidth', 'gl.canvas.width', 64]), 9)}, ${canvas}.height);`,
      `gl.viewport(0, 0, ${canvas}.width, ${canvas}.height);`,
      `gl.activeTexture(gl.${mostly('TEXTURE0', 'TEXTURE1')});`,
      `gl.clearColor(0, 0, 0, ${pick([0, 0, 1])});`,
      `gl.${pick(['enable', 'disable'])}(gl.${pick(['CULL_FACE', 'BLEND'])});`,
      `gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.${pick(['REPEAT', 'CLAMP_TO_EDGE'])});`,
      `gl.uniform1i(${lookup('size')}, ${pick([0, 0, 1])});`,
      `${canvas}.width += 2;`,
      pick([
        'gl.clear(gl.COLOR_BUFFER_BIT);',
        'gl.useProgram(null);',
        'gl.bufferSubData(gl.ARRAY_BUFFER, 0, Int8Array.of(1));',
      ]),
      pick(setUp),
    ]);
  const extras = (most) => Array.from({ length: random.below(most + 1) }, extra);
  for (const step of extras(3)) setUp.splice(random.below(setUp.length + 1), 0, step);
  if (random.chance(0.3)) setUp.splice(random.below(setUp.length), 0, ...setUp.splice(random.below(setUp.length), 1));
  const own = `const canvas = document.createElement("canvas"); canvas.width = 64; document.body.append(canvas);`;
  return `${isOwn ? `${own} const gl = canvas.getContext("webgl2");` : 'const gl = g;'}
const program = gl.createProgram();
function add(type, text) {
  const shader = gl.createShader(type);
  gl.shaderSource(shader, text); gl.compileShader(shader); gl.attachShader(program, shader);
}
${setUp.join('\n')}
const where = ${lookup('time')};
${extras(1).join('')}
let time = 0;
setInterval(() => {
  gl.uniform1f(${pick(['where', lookup('time')])}, ${pick(['++time', 0])});
  gl.drawArrays(gl.${mode}, ${mostly(0, 1)}, ${count});
  ${extras(1).join('')}
});`;
}
