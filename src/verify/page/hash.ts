export interface Hasher {
  readonly add: (data: string | ArrayBufferView) => void;
  readonly digest: () => string;
}

/** A running 64-bit hash. Each step is one-to-one, so a single changed word always changes the digest. */
export function createHasher(): Hasher {
  const { imul } = Math;
  let low = 0x811c9dc5 | 0;
  let high = 0x1b873593;
  const addWords = (words: ArrayLike<number>): void => {
    let [a, b] = [low ^ words.length, high];
    for (let index = 0; index < words.length; index++) {
      a = imul(a ^ words[index], 0x9e3779b1);
      a ^= a >>> 15;
      b = (imul(b, 31) + a) | 0;
    }
    [low, high] = [a, b];
  };
  return {
    add(data) {
      if (typeof data === 'string') return addWords(new TextEncoder().encode(data));
      const { buffer, byteOffset, byteLength } = data;
      const isAligned = (byteOffset | byteLength) % 4 === 0;
      addWords(
        isAligned ? new Int32Array(buffer, byteOffset, byteLength / 4) : new Uint8Array(buffer, byteOffset, byteLength),
      );
    },
    digest: () => `${low}:${high}`,
  };
}
