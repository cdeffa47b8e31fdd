import type { Parser } from './parser.ts';
import { blockBits, pricesOf } from './prices.ts';
import { DISTANCE_SYMBOLS, END_OF_BLOCK, LENGTH_SYMBOLS, SYMBOLS } from './symbols.ts';

/** A smaller gain may be only the estimate's error. */
const LEAST_GAIN_BITS = 16;
const MOST_HALVINGS = 4;

/** A stretch of text that is to be one block, and what its symbols are expected to cost. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
  readonly prices: Int32Array;
}

/** Cuts a stretch wherever its parts, such as code and data, are unlike enough to pay for another header. */
export function split(parser: Parser, bytes: Uint8Array, whole: Stretch, halvings = MOST_HALVINGS): Stretch[] {
  if (halvings === 0) return [whole];
  const { from, to, prices } = whole;
  const matches = parser.parse(from, to, prices);
  const after = matches.countSymbols(bytes, from, to);
  const before = new Int32Array(SYMBOLS).fill(1, END_OF_BLOCK, END_OF_BLOCK + 1);
  let least = blockBits(after) - LEAST_GAIN_BITS;
  let best: { at: number; counts: Int32Array[] } | undefined;
  matches.forEachToken(from, to, (at, length, distance) => {
    const bits = blockBits(before) + blockBits(after);
    if (bits < least) [least, best] = [bits, { at, counts: [before.slice(), after.slice()] }];
    for (const symbol of distance ? [LENGTH_SYMBOLS[length], DISTANCE_SYMBOLS[distance]] : [bytes[at]]) {
      before[symbol]++;
      after[symbol]--;
    }
  });
  if (!best) return [whole];
  const parts = [
    { from, to: best.at, prices: pricesOf(best.counts[0]) },
    { from: best.at, to, prices: pricesOf(best.counts[1]) },
  ];
  return parts.flatMap((part) => split(parser, bytes, part, halvings - 1));
}
