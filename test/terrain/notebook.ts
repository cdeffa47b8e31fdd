import { readFileSync } from 'node:fs';
import { expect } from 'vitest';

export const notebook = JSON.parse(readFileSync(new URL('../fixtures/notebook-values.json', import.meta.url), 'utf8'));

/** Holds two nested lists of numbers together, to within an absolute tolerance. */
export function expectWithin(actual, expected, tolerance) {
  const [found, wanted] = [actual, expected].map((numbers) => [numbers].flat(Infinity));
  expect(found).toHaveLength(wanted.length);
  const misses = wanted.flatMap((value, at) =>
    Math.abs(found[at] - value) <= tolerance ? [] : [[at, found[at], value]],
  );
  expect(misses).toEqual([]);
}
