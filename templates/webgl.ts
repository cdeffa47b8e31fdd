// Fills the window with the shader in scene.frag. The contest's page provides `a`, the canvas, and `g`, its WebGL context.
import fragmentSource from './scene.frag';

const VERTEX_SOURCE = `
attribute vec4 corner;

void main() {
  gl_Position = corner;
}
`;

const program = g.createProgram()!;

function addShader(type: number, source: string): void {
  const shader = g.createShader(type)!;
  g.shaderSource(shader, source);
  g.compileShader(shader);
  g.attachShader(program, shader);
}

/** One triangle, large enough to cover the screen. */
function uploadCorners(): void {
  g.bindBuffer(g.ARRAY_BUFFER, g.createBuffer());
  g.bufferData(g.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), g.STATIC_DRAW);
  g.enableVertexAttribArray(0);
  g.vertexAttribPointer(0, 2, g.FLOAT, false, 0, 0);
}

function drawFrame(milliseconds: number): void {
  g.uniform3f(g.getUniformLocation(program, 'view'), a.width, a.height, milliseconds / 1000);
  g.drawArrays(g.TRIANGLES, 0, 3);
  requestAnimationFrame(drawFrame);
}

addShader(g.VERTEX_SHADER, VERTEX_SOURCE);
addShader(g.FRAGMENT_SHADER, fragmentSource);
g.linkProgram(program);
g.useProgram(program);
uploadCorners();
requestAnimationFrame(drawFrame);
