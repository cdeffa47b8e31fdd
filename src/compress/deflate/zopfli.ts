import { createRequire } from 'node:module';
import type * as Zopfli from '@gfx/zopfli';

/** More come within a byte of this. */
const ITERATIONS = 15;

/** Loading it adds handlers that would take over every error of the process, so they are taken off again. */
function loadZopfli(): typeof Zopfli {
  const emitter: NodeJS.EventEmitter = process;
  const events = ['uncaughtException', 'unhandledRejection'];
  const before = new Set(events.flatMap((event) => emitter.listeners(event)));
  const library: typeof Zopfli = createRequire(import.meta.url)('@gfx/zopfli');
  for (const event of events) {
    for (const listener of emitter.listeners(event))
      if (!before.has(listener)) emitter.off(event, listener as () => void);
  }
  return library;
}

/** A raw deflate stream, in as many blocks as pay. */
export const zopfli = (bytes: Uint8Array): Promise<Uint8Array> =>
  loadZopfli().deflateAsync(bytes, { numiterations: ITERATIONS });
