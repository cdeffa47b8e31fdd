/** A Huffman code is the best for the data alone. Its lengths cost bits too, and fewer where they are alike. */
import type { RunPrices } from './header.ts';
import { huffmanLengths } from './huffman.ts';

const LONGEST_CODE = 15;
/** How far a length may be from Huffman's. */
const LEEWAY = 2;
/** How far the code space taken so far may be from Huffman's, counted in codes of the longest length. */
const DRIFT = 80;
const WIDTH = 2 * DRIFT + 1;
/** A run is the length and at least three repeats of it. */
const SHORTEST_RUN = 4;
const LONGEST_RUN = 13;
/** An unused symbol may take a code to keep a run going, if it is among the longest. */
const SPARE_LENGTHS = 3;

/**
 * The complete code for which the data and the header together are smallest. It is a shortest path whose states are
 * the next symbol and the code space taken, and whose steps are runs.
 */
export function shapedLengths(counts: Int32Array, prices: RunPrices): Uint8Array {
  const plain = huffmanLengths(counts, LONGEST_CODE);
  const symbols = plain.findLastIndex((length) => length > 0) + 1;
  const longest = Math.max(...plain);
  const spaceOf = (length: number): number => (length === 0 ? 0 : 1 << (longest - length));
  const bits = new Float32Array((symbols + 1) * WIDTH).fill(Infinity);
  const [origins, taken] = [new Int32Array(bits.length), new Uint8Array(bits.length)];
  const isReached = new Uint8Array(symbols + 1);
  bits[DRIFT] = 0;
  isReached[0] = 1;

  const step = (from: number, to: number, length: number, drift: number, cost: number): void => {
    const jump = (to - from) * WIDTH + drift;
    const end = (from + 1) * WIDTH - Math.max(0, drift);
    isReached[to] = 1;
    for (let state = from * WIDTH + Math.max(0, -drift); state < end; state++) {
      if (bits[state] + cost >= bits[state + jump]) continue;
      bits[state + jump] = bits[state] + cost;
      origins[state + jump] = state;
      taken[state + jump] = length;
    }
  };
  const mayHave = (symbol: number, length: number): boolean =>
    plain[symbol] > 0 ? Math.abs(length - plain[symbol]) <= LEEWAY : length > longest - SPARE_LENGTHS;

  for (let from = 0; from < symbols; from++) {
    if (!isReached[from]) continue;
    let gapEnd = from;
    while (plain[gapEnd] === 0) gapEnd++;
    for (let to = Math.max(from + 1, gapEnd - 2); to <= gapEnd; to++) step(from, to, 0, 0, prices.of(0, to - from));
    // Deep in a gap a code would join nothing.
    const isFarFromUse = gapEnd > from + 2 && !plain[from - 1];
    for (let length = 1; length <= longest && !isFarFromUse; length++) {
      let [drift, dataBits, unused] = [0, 0, 0];
      for (let to = from; to < symbols && to - from < LONGEST_RUN && mayHave(to, length) && unused < 3;) {
        drift += spaceOf(length) - spaceOf(plain[to]);
        dataBits += counts[to] * length;
        unused = plain[to++] === 0 ? unused + 1 : 0;
        const count = to - from;
        if (count === 1 || count >= SHORTEST_RUN) step(from, to, length, drift, dataBits + prices.of(length, count));
      }
    }
  }

  const lengths = new Uint8Array(counts.length);
  for (let state = symbols * WIDTH + DRIFT; state >= WIDTH; state = origins[state])
    lengths.fill(taken[state], Math.floor(origins[state] / WIDTH), Math.floor(state / WIDTH));
  return lengths;
}
