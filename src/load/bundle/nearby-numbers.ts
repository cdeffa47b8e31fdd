import { numberLength } from '../../base/numbers.ts';

/** Each option is one more thing for the search to try. */
const MAX_OPTIONS = 10;

/** The numbers next to `value` that have one, two or three significant digits. */
function roundings(value: number): number[] {
  const magnitude = Number(value.toExponential().split('e')[1]);
  return [0, 1, 2].flatMap((extraDigits) => {
    const exponent = magnitude - extraDigits;
    const nearest = Math.round(value / Number(`1e${exponent}`));
    const steps = Array.from({ length: 19 }, (_, index) => nearest + index - 9);
    return steps.filter((step) => step >= 0).map((step) => Number(`${step}e${exponent}`));
  });
}

/**
 * `value` first, then the numbers within tolerance that might pack smaller: those in `used`, which the program
 * spells already, and those no longer than `value`.
 */
export function nearbyNumbers(value: number, tolerance: number, used: ReadonlySet<number>): number[] {
  const size = Math.abs(value);
  const isAllowed = (other: number): boolean =>
    other !== size &&
    Math.abs(other - size) <= size * tolerance &&
    (Number.isInteger(other) || !Number.isInteger(size));
  const cost = (other: number): number => numberLength(other) - (used.has(other) ? 1.5 : 0);
  const others = [...new Set([...used, ...roundings(size)])]
    .filter((other) => isAllowed(other) && cost(other) <= numberLength(size))
    .sort((first, second) => cost(first) - cost(second) || Math.abs(first - size) - Math.abs(second - size));
  return [value, ...others.slice(0, MAX_OPTIONS - 1).map((other) => (value < 0 ? 0 - other : other))];
}
