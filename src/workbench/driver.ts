import { inlineCall } from '../verify/inline.ts';
import type { Fault } from '../verify/page/faults.ts';
import type { PageParts } from '../verify/page/parts.ts';
import type { StepReply, StepRequest } from './protocol.ts';
import type { Script } from './script-cache.ts';

interface DriverSettings {
  readonly seed: number;
  readonly isMuted: boolean;
}

/** Runs in an entry's frame. It hands the workbench a port, and plays one frame for each request on that. */
function drive(parts: PageParts, { seed, isMuted, isOwnPage }: DriverSettings & { isOwnPage: boolean }): void {
  // A frame in another process may start before it has been told its size, and the shim measures only once.
  if (!innerWidth) {
    addEventListener('resize', () => location.reload());
    return stop();
  }
  const clock = parts.installClock();
  const play = parts.createPlayer();
  parts.seedRandom(seed);
  if (isMuted) parts.recordSound(clock, parts.createHasher());

  let thrown: Fault | undefined;
  parts.watchFaults((fault) => (thrown ??= fault));

  const { port1: port, port2: workbenchPort } = new MessageChannel();
  parent.postMessage('stage', '*', [workbenchPort]);
  let started = 0;
  function reply(callbacks: number): void {
    port.postMessage({ ms: clock.realNow() - started, callbacks, thrown } satisfies StepReply);
    thrown = undefined;
  }
  addEventListener('shimready', () => (started = clock.realNow()));
  addEventListener('shimstarted', () => reply(0));
  if (isOwnPage) {
    const decoded = parts.watchDecoding(clock.settle);
    started = clock.realNow();
    addEventListener(
      'load',
      () =>
        void clock
          .settle()
          .then(decoded)
          .then(() => reply(0)),
    );
  }
  port.onmessage = async ({ data: input }: MessageEvent<StepRequest>) => {
    for (const action of input) play(action);
    started = clock.realNow();
    reply(await clock.advance());
  };
}

/** A script in its contest's page, on the pixel check's clock, for the workbench's page to play. */
export function drivenPage({ content, target, isReference }: Script, settings: DriverSettings): string | Uint8Array {
  return target.page(content, {
    isReference,
    prelude: inlineCall(drive, { ...settings, isOwnPage: target.ownPage !== undefined }),
  });
}
