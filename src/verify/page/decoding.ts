/**
 * For a page of its own, which has no shim to say when its program has started. It watches the work that the browser
 * does off the page's thread: fetching, decoding, rendering sound and finding a GPU.
 *
 * @returns A function that waits until no such work is under way, so that none of it takes any virtual time.
 */
export function watchDecoding(settle: () => Promise<void>): () => Promise<void> {
  const pending = new Set<Promise<unknown>>();
  const { then } = Promise.prototype;

  function watch(owner: object | undefined, names: string[], isWanted = (): boolean => true): void {
    for (const name of names) {
      const original: unknown = owner && Reflect.get(owner, name);
      if (typeof original !== 'function') continue;
      function watched(this: unknown, ...values: unknown[]): unknown {
        const result = Reflect.apply(original as () => unknown, this, values);
        if (!isWanted()) return result;
        // The caller gets a promise of its own, so that a rejection which it does not handle is still reported.
        const passedOn = then.call(result, (value) => value);
        const forget = (): boolean => pending.delete(done);
        const done: Promise<unknown> = then.call(result, forget, forget);
        pending.add(done);
        return passedOn;
      }
      Reflect.set(owner!, name, watched);
    }
  }

  // Any other stream may be waiting for the virtual clock, which is waiting for it.
  let isInflating = false;
  window.DecompressionStream = new Proxy(DecompressionStream, {
    construct(target, values, newTarget) {
      isInflating = true;
      return Reflect.construct(target, values, newTarget);
    },
  });
  const chunks = Reflect.get(new ReadableStream(), Symbol.asyncIterator)?.call(new ReadableStream());
  watch(chunks && Object.getPrototypeOf(chunks), ['next'], () => isInflating);
  watch(ReadableStreamDefaultReader.prototype, ['read'], () => isInflating);
  watch(ReadableStream.prototype, ['pipeTo'], () => isInflating);
  watch(window, ['fetch', 'createImageBitmap']);
  watch(Response.prototype, ['arrayBuffer', 'blob', 'bytes', 'json', 'text']);
  watch(Blob.prototype, ['arrayBuffer', 'bytes', 'text']);
  watch(HTMLImageElement.prototype, ['decode']);
  watch(BaseAudioContext.prototype, ['decodeAudioData']);
  watch(OfflineAudioContext.prototype, ['startRendering']);
  watch(Reflect.get(window, 'GPU')?.prototype, ['requestAdapter']);
  watch(Reflect.get(window, 'GPUAdapter')?.prototype, ['requestDevice']);
  watch(WebAssembly, ['compile', 'instantiate']);

  return async () => {
    while (pending.size > 0) {
      await Promise.all(pending);
      // A rejection that nothing handles is reported in a task of its own.
      await settle();
      await settle();
    }
  };
}
