// Not part of the index: `alea` is a CommonJS script, which a bundler would keep in every entry.
import Alea from 'alea';

/** Random numbers in [0, 1) that depend on the text alone. */
export const seededRandom = (seed: string): (() => number) => Alea(seed);
