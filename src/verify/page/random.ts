/** Makes the page's randomness repeat. A counter and a mixer keep it about as fast as the real `Math.random`. */
export function seedRandom(seed: number): void {
  const { imul } = Math;
  // A typed array keeps the state unboxed.
  const state = Int32Array.of(imul(seed, 0x85ebca6b) ^ 0x2545f491);
  const next = (): number => {
    let bits = (state[0] += 0x9e3779b9 | 0) | 0;
    bits = imul(bits ^ (bits >>> 16), 0x21f0aaad);
    bits = imul(bits ^ (bits >>> 15), 0x735a2d97);
    return (bits ^ (bits >>> 15)) >>> 0;
  };
  Math.random = () => next() / 2 ** 32;
  Crypto.prototype.getRandomValues = (array) => {
    const bytes = new Uint8Array(array!.buffer, array!.byteOffset, array!.byteLength);
    for (let index = 0; index < bytes.length; index++) bytes[index] = next();
    return array;
  };
}
