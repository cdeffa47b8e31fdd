/**
 * Any number within `tolerance` of `value` will do, and an integer stays an integer. The build takes whichever packs
 * smallest; unbuilt, this is `value`. Both arguments must be constants.
 *
 * @param tolerance A share of the value: 0.05 allows 5% either way.
 */
export function roughly(value: number, tolerance: number = 0.05): number {
  if (!(tolerance >= 0)) throw new RangeError('The tolerance of roughly() must be 0 or more.');
  return value;
}

/** Any of these constants will do. The build takes whichever packs smallest; unbuilt, this is the first. */
export function oneOf<Options extends [unknown, ...unknown[]]>(...options: Options): Options[number] {
  return options[0];
}
