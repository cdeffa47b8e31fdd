import { LITERAL_COST } from '../../base/bytes.ts';
import { QUOTES } from '../../base/string-literal.ts';
import { greedyRules } from './greedy.ts';
import { findRepeats } from './repeats.ts';
import { BOUND_UNPACKER_BYTES, LIST_UNPACKER_BYTES } from './unpacker.ts';

/** One greedy dictionary flips on small edits. The mean of several flips less. */
const LENGTH_WEIGHTS = [0.25, 0.5, 1, 1.5];
/** The control characters, which the smallest unpacker for many rules offers. */
const CHEAP_TOKENS = 30;

/**
 * About what a text will pack to, in fractional bytes, for comparing similar texts. Tokens have a smooth price that
 * ignores which characters are free, since the spelling search will move the names anyway.
 */
export function estimatePackedSize(bytes: Uint8Array): number {
  const counts = new Int32Array(256);
  let literal = 0;
  for (let at = 0; at < bytes.length; at++) {
    counts[bytes[at]]++;
    literal += LITERAL_COST[bytes[at]];
  }
  literal += Math.min(...QUOTES.map((quote) => counts[quote.charCodeAt(0)]));
  let free = -1;
  for (let code = 1; code < 128; code++) if (counts[code] === 0 && LITERAL_COST[code] === 1) free++;

  const repeats = findRepeats(bytes);
  let total = 0;
  for (const weight of LENGTH_WEIGHTS) {
    const gains = Int32Array.from(greedyRules(bytes.length, repeats, free + 40, weight).map((rule) => rule.gain));
    let byClass = BOUND_UNPACKER_BYTES;
    let byList = LIST_UNPACKER_BYTES;
    gains
      .sort()
      .reverse()
      .forEach((gain, rank) => {
        byClass -= Math.max(0, gain - tokenPrice(rank, free));
        if (rank < free) byList -= gain - 1;
      });
    total += literal + Math.min(byClass, byList);
  }
  return Math.min(bytes.length, total / LENGTH_WEIGHTS.length);
}

/** A class costs a few bytes to begin, and its last characters lie alone. Past them, tokens take two bytes. */
function tokenPrice(rank: number, free: number): number {
  if (rank >= free) return 3;
  return rank < CHEAP_TOKENS ? 0 : rank < CHEAP_TOKENS + 4 || rank >= free - 8 ? 1 : 0.3;
}
