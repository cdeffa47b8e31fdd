/** Returns a running estimate of the work that the browser has done for the entry, in units of a few nanoseconds. */
export function meterBrowser(): () => number {
  let work = 0;
  const area = (context: { canvas: { width: number; height: number } }): number =>
    context.canvas.width * context.canvas.height;

  /** Charges for calling a method, or for setting a property. */
  function charge(prototype: object, names: string[], cost: (self: never, values: never) => number): void {
    for (const name of names) {
      const { value, set } = Object.getOwnPropertyDescriptor(prototype, name)!;
      const original = set ?? value;
      const charged = function (this: never, ...values: unknown[]): unknown {
        const result = Reflect.apply(original, this, values);
        work += cost(this, values as never) || 0;
        return result;
      };
      Object.defineProperties(charged, { name: { value: original.name }, length: { value: original.length } });
      Object.defineProperty(prototype, name, set ? { set: charged } : { value: charged });
    }
  }

  const { abs, min, max } = Math;
  // An object's `valueOf` may have effects, and must not be called an extra time.
  const product = (width: unknown, height: unknown): number =>
    typeof width === 'number' && typeof height === 'number' ? abs(width * height) || 0 : 0;
  const blurring = ({ shadowBlur, filter }: CanvasRenderingContext2D): number =>
    shadowBlur || filter !== 'none' ? 100_000 : 0;
  const overlap = (start: number, length: number, limit: number): number =>
    max(0, min(max(start, start + length), limit) - max(min(start, start + length), 0));
  /** How much of the canvas a rectangle covers. */
  function covered(context: CanvasRenderingContext2D, [x, y, width, height]: number[]): number {
    const isPlain = typeof x === 'number' && typeof y === 'number' && context.getTransform().isIdentity;
    if (!isPlain) return min(product(width, height), area(context));
    return overlap(x, width, context.canvas.width) * overlap(y, height, context.canvas.height);
  }
  const fonts = new Set<unknown>();

  for (const { prototype: flat } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    charge(flat, ['fillRect', 'clearRect'], (context, values: unknown[]) => {
      const size = product(values[2], values[3]);
      return 120 + (size < 1000 ? size : covered(context, values as number[]) + blurring(context)) / 8;
    });
    charge(flat, ['lineTo', 'arc', 'ellipse', 'rect', 'bezierCurveTo', 'quadraticCurveTo'], () => 400);
    charge(flat, ['fill', 'stroke', 'strokeRect', 'clip', 'fillText', 'strokeText'], (self) => 6000 + blurring(self));
    charge(flat, ['drawImage'], (context, values: [ImageBitmap, ...unknown[]]) => {
      const size = values.length > 3 ? product(values.at(-2), values.at(-1)) : values[0].width * values[0].height;
      return 6000 + blurring(context) + min(size, area(context));
    });
    charge(flat, ['createLinearGradient', 'createRadialGradient', 'createPattern', 'measureText'], () => 3000);
    charge(flat, ['font'], (_, [font]: unknown[]) => (fonts.size < fonts.add(font).size ? 30_000 : 300));
    charge(flat, ['getImageData'], (context, values: unknown[]) => area(context) / 8 + product(values[2], values[3]));
    charge(flat, ['createImageData'], (_, values: unknown[]) => 3000 + product(values[0], values[1]) / 2);
    charge(flat, ['putImageData'], (_, [image]: ImageData[]) => 3000 + image.width * image.height);
  }
  charge(HTMLCanvasElement.prototype, ['width', 'height'], () => 10_000);
  charge(HTMLCanvasElement.prototype, ['toDataURL', 'toBlob'], (canvas) => area({ canvas }) * 10);
  // Shaders run on the processor here, and a demo's shader is rarely short.
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    charge(prototype, ['drawArrays', 'drawElements'], (context) => area(context) * 300);
    charge(prototype, ['clear', 'texImage2D', 'readPixels', 'linkProgram'], area);
  }
  charge(
    WebGL2RenderingContext.prototype,
    ['drawArraysInstanced', 'drawElementsInstanced'],
    (context) => area(context) * 300,
  );

  const markup = (_: unknown, values: unknown[]): number => {
    const text = values.at(-1);
    return 10_000 + (typeof text === 'string' ? text.length * 50 : 0);
  };
  charge(Element.prototype, ['innerHTML', 'insertAdjacentHTML', 'append', 'setAttribute'], markup);
  charge(HTMLElement.prototype, ['innerText'], markup);
  charge(Node.prototype, ['textContent', 'appendChild'], markup);
  charge(AudioNode.prototype, ['connect'], () => 50_000);
  charge(AudioBuffer.prototype, ['getChannelData'], ({ length }: AudioBuffer) => min(length, 50_000));

  // These loop over a whole array with no callback that would count.
  const typedArray = Object.getPrototypeOf(Uint8Array.prototype);
  charge(typedArray, ['fill', 'slice', 'copyWithin'], ({ length }: Uint8Array) => length / 16);
  charge(typedArray, ['set'], (_, [source]: Uint8Array[]) => source.length / 16);
  charge(Array.prototype, ['fill', 'slice', 'concat', 'reverse'], ({ length }: unknown[]) => length / 2);
  for (const prototype of [typedArray, Array.prototype]) {
    charge(prototype, ['sort', 'join'], ({ length }: unknown[]) => length * 15);
  }
  return () => work;
}
