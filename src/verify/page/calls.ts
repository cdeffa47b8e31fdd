/** For each method or property of the 2D context, the frames that used it, each with a hash of what it was given. */
export type Calls = Record<string, [frame: number, hash: number][]>;

export interface CallLog {
  readonly calls: Calls;
  readonly endFrame: (frame: number) => void;
}

/** Hashes each frame's drawing calls. That costs far less than reading its pixels, so every frame can have it. */
export function logCalls(): CallLog {
  const { imul } = Math;
  const { prototype } = CanvasRenderingContext2D;
  const members = Object.entries(Object.getOwnPropertyDescriptors(prototype));
  const hashes = new Int32Array(members.length);
  // A canvas keeps its numbers in single precision.
  const single = new Float32Array(1);
  const bits = new Int32Array(single.buffer);

  function mix(hash: number, value: unknown): number {
    if (typeof value === 'string') {
      for (let index = 0; index < value.length; index++) hash = imul(hash ^ value.charCodeAt(index), 0x01000193);
    } else if (typeof value === 'number') {
      single[0] = value === value ? value + 0 : Infinity;
      hash ^= bits[0];
    }
    hash = imul(hash + 1, 0x9e3779b1);
    return hash ^ (hash >>> 15);
  }

  function logged(slot: number, original: (...values: never[]) => unknown): (...values: unknown[]) => unknown {
    function wrapper(this: unknown, ...values: unknown[]): unknown {
      let hash = hashes[slot] + 1;
      for (let index = 0; index < values.length; index++) hash = mix(hash, values[index]);
      hashes[slot] = hash;
      return Reflect.apply(original, this, values);
    }
    return Object.defineProperties(wrapper, { name: { value: original.name }, length: { value: original.length } });
  }

  members.forEach(([name, { value, set }], slot) => {
    if (set) Object.defineProperty(prototype, name, { set: logged(slot, set) });
    else if (typeof value === 'function' && name !== 'constructor') Reflect.set(prototype, name, logged(slot, value));
  });

  const calls: Calls = Object.create(null);
  return {
    calls,
    endFrame(frame) {
      for (let slot = 0; slot < hashes.length; slot++) {
        if (hashes[slot]) (calls[members[slot][0]] ??= []).push([frame, hashes[slot]]);
        hashes[slot] = 0;
      }
    },
  };
}
