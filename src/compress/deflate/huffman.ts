/** The lengths of the best complete code with none over `longest`, by package-merge. It has at least two symbols. */
export function huffmanLengths(counts: Int32Array, longest: number): Uint8Array {
  const used = [...counts.keys()].filter((symbol) => counts[symbol] > 0);
  for (let symbol = 0; used.length < 2; symbol++) if (counts[symbol] === 0) used.push(symbol);
  used.sort((one, other) => counts[one] - counts[other]);

  /** For each level, whether each of its items, the lightest first, is a symbol or a package of two from below. */
  const levels: boolean[][] = [];
  let packages: number[] = [];
  while (levels.length < longest) {
    const weights: number[] = [];
    const isSymbol: boolean[] = [];
    for (let symbols = 0, packed = 0; symbols < used.length || packed < packages.length;) {
      const takesSymbol =
        packed === packages.length || (symbols < used.length && counts[used[symbols]] <= packages[packed]);
      weights.push(takesSymbol ? counts[used[symbols++]] : packages[packed++]);
      isSymbol.push(takesSymbol);
    }
    levels.unshift(isSymbol);
    packages = [];
    for (let item = 1; item < weights.length; item += 2) packages.push(weights[item - 1] + weights[item]);
  }

  const lengths = new Uint8Array(counts.length);
  let wanted = 2 * used.length - 2;
  for (const isSymbol of levels) {
    let symbols = 0;
    for (let item = 0; item < wanted; item++) if (isSymbol[item]) lengths[used[symbols++]]++;
    wanted = 2 * (wanted - symbols);
  }
  return lengths;
}

/** The canonical codes for these lengths. */
export function huffmanCodes(lengths: Uint8Array): Uint16Array {
  const codes = new Uint16Array(lengths.length);
  for (let length = 1, code = 0; length <= 15; length++, code *= 2) {
    for (let symbol = 0; symbol < lengths.length; symbol++) if (lengths[symbol] === length) codes[symbol] = code++;
  }
  return codes;
}
