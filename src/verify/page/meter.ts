/** Returns a running estimate of the drawing done so far, in units of a few nanoseconds. */
export function meterDrawing(): () => number {
  let work = 0;
  const area = (context: { canvas: { width: number; height: number } }): number =>
    context.canvas.width * context.canvas.height;

  function charge(prototype: object, names: string[], cost: (context: never, values: never) => number): void {
    for (const name of names) {
      const method = Reflect.get(prototype, name);
      Reflect.set(prototype, name, function (this: never, ...values: unknown[]) {
        work += cost(this, values as never) || 0;
        return method.apply(this, values);
      });
    }
  }

  const { abs, min } = Math;
  const flat = CanvasRenderingContext2D.prototype;
  charge(
    flat,
    ['fillRect', 'clearRect'],
    (context, values: number[]) => 300 + min(abs(values[2] * values[3]) || 0, area(context)) / 8,
  );
  charge(flat, ['lineTo', 'arc', 'ellipse', 'rect', 'bezierCurveTo', 'quadraticCurveTo'], () => 400);
  charge(
    flat,
    ['fill', 'stroke', 'strokeRect', 'clip', 'fillText', 'strokeText', 'drawImage'],
    (context: CanvasRenderingContext2D) => (context.shadowBlur || context.filter !== 'none' ? 100_000 : 6000),
  );
  charge(flat, ['getImageData'], (_, values: number[]) => 3000 + abs(values[2] * values[3]));
  charge(flat, ['putImageData'], (_, [image]: ImageData[]) => 3000 + image?.width * image?.height);
  // Shaders run on the processor here, and a demo's shader is rarely short.
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    charge(prototype, ['drawArrays', 'drawElements'], (context) => area(context) * 300);
  }
  return () => work;
}
