/** What symbols and blocks cost by their counts alone. It is smooth where a Huffman code jumps, which suits a search. */
import type { Matches } from './matches.ts';
import type { Parser } from './parser.ts';
import { ALPHABETS, END_OF_BLOCK, EXTRA_BITS, FIRST_DISTANCE, SYMBOLS } from './symbols.ts';

/** Prices are whole numbers, of this many to a bit. */
export const BIT = 16;

/** These fit the headers that `squeeze` makes for golfed scripts. */
const HEADER_BITS = 48;
const BITS_FOR_A_CODE_LENGTH = 2.6;
const BITS_FOR_AN_UNUSED_SYMBOL = 3;
const BITS_FOR_A_SHORT_GAP = 7.5;
const BITS_FOR_A_LONG_GAP = 12.5;
/** What a Huffman code loses on each symbol by having whole lengths. */
const ROUNDING_BITS = 0.03;

/** By squaring, since the last digit of `Math.log2` differs between engines. */
function workOutLog(count: number): number {
  let log = 31 - Math.clz32(count);
  let rest = count / (1 << log);
  for (let worth = 0.5; worth > 1e-7; worth /= 2) {
    rest *= rest;
    if (rest < 2) continue;
    rest /= 2;
    log += worth;
  }
  return log;
}

const LOGS = Float64Array.from({ length: 4096 }, (_, count) => (count > 0 ? workOutLog(count) : 0));
const log2 = (count: number): number => (count < LOGS.length ? LOGS[count] : workOutLog(count));

/** What a header takes to pass over so many unused symbols. */
const GAP_BITS = Float64Array.from({ length: SYMBOLS }, (_, gap) =>
  gap < 3 ? gap * BITS_FOR_AN_UNUSED_SYMBOL : gap < 11 ? BITS_FOR_A_SHORT_GAP : BITS_FOR_A_LONG_GAP,
);

function alphabetBits(counts: Int32Array, from: number, to: number): number {
  let bits = 0;
  let total = 0;
  for (let symbol = from, gapStart = from; symbol < to; symbol++) {
    const count = counts[symbol];
    if (count === 0) continue;
    total += count;
    bits += count * (EXTRA_BITS[symbol] - log2(count)) + BITS_FOR_A_CODE_LENGTH + GAP_BITS[symbol - gapStart];
    gapStart = symbol + 1;
  }
  return bits + total * (log2(total) + ROUNDING_BITS);
}

/** About how many bits a block takes, with its header. */
export const blockBits = (counts: Int32Array): number =>
  HEADER_BITS + alphabetBits(counts, 0, FIRST_DISTANCE) + alphabetBits(counts, FIRST_DISTANCE, SYMBOLS);

/** What each symbol costs, with its extra bits and its share of the header. */
export function pricesOf(counts: Int32Array, prices = new Int32Array(SYMBOLS)): Int32Array {
  for (const [from, to] of ALPHABETS) {
    let total = 1;
    for (let symbol = from; symbol < to; symbol++) total += counts[symbol];
    const rarest = log2(total);
    for (let symbol = from; symbol < to; symbol++) {
      const count = counts[symbol] || 1;
      prices[symbol] = BIT * (rarest - log2(count) + EXTRA_BITS[symbol] + BITS_FOR_A_CODE_LENGTH / count);
    }
  }
  return prices;
}

/** For a text of which nothing is known yet. */
const FIRST_PRICES = Int32Array.from(EXTRA_BITS, (extra, symbol) => BIT * (extra + (symbol < END_OF_BLOCK ? 6 : 4.5)));

export interface Parsed {
  readonly matches: Matches;
  readonly counts: Int32Array;
}

/** Parses `bytes` from `start` on, each time by the prices of the time before. */
export function parseAfresh(parser: Parser, bytes: Uint8Array, start: number, passes: number): Parsed {
  parser.index(bytes, bytes.length);
  for (let prices: Int32Array = FIRST_PRICES, pass = 1; ; pass++) {
    const matches = parser.parse(start, bytes.length, prices);
    const counts = matches.countSymbols(bytes, start, bytes.length);
    if (pass === passes) return { matches, counts };
    prices = pricesOf(counts);
  }
}
