/** A seeded xorshift generator. It uses integers only, and is called several times in each step of a search. */
export class Random {
  private readonly state = new Int32Array(1);

  constructor(seed: number) {
    const mixed = Math.imul(seed ^ 0x5bd1e995, 0x9e3779b1);
    this.state[0] = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) || 1;
  }

  /** A whole number from 0 to just below `limit`. */
  below(limit: number): number {
    let value = this.state[0];
    value ^= value << 13;
    value ^= value >>> 17;
    value ^= value << 5;
    this.state[0] = value;
    return ((value >>> 0) * (limit / 0x100000000)) | 0;
  }

  chance(probability: number): boolean {
    return this.below(0x1000000) < probability * 0x1000000;
  }

  /**
   * How many bytes worse a step may be and still be taken. Each further byte has probability `heat`, which is the
   * Metropolis rule for whole numbers with no `Math.exp`, whose last digit differs between engines.
   */
  tolerance(heat: number): number {
    let bytes = 0;
    while (this.chance(heat)) bytes++;
    return bytes;
  }
}
