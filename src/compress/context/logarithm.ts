const TERMS = 18;

/** The base-2 logarithm of a positive number. `Math.log2` may differ between engines, and then so would an entry. */
export function log2(value: number): number {
  let whole = 0;
  let rest = value;
  for (; rest >= 2; rest /= 2) whole++;
  for (; rest < 1; rest *= 2) whole--;
  const ratio = (rest - 1) / (rest + 1);
  let series = 0;
  for (let term = TERMS; term >= 0; term--) series = series * ratio * ratio + 1 / (2 * term + 1);
  return whole + (2 * ratio * series) / Math.LN2;
}
