import Alea from 'alea';

/** Random numbers in [0, 1) that depend on the text alone. It adds about 600 bytes, so entries use `Math.random`. */
export const seededRandom = (seed: string): (() => number) => Alea(seed);
