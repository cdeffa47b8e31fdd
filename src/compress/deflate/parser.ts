import { Matches } from './matches.ts';
import { DISTANCE_SYMBOLS, FARTHEST_MATCH, LENGTH_SYMBOLS, LONGEST_MATCH, SHORTEST_MATCH } from './symbols.ts';

const HASH_BITS = 12;
/** Its low byte is zero, so that all but the last three bytes drop out. */
const HASH_FACTOR = 0x3779b100;

/** Finds the cheapest literals and matches for any stretch of a text, as a shortest path. */
export class Parser {
  /** How many candidates and lengths it has tried, as a measure of time. */
  work = 0;
  /** For each place, the last one before it whose three bytes have the same hash, or -1. */
  private previous = new Int32Array(0);
  private readonly latest = new Int32Array(1 << HASH_BITS);
  private bytes: Uint8Array = new Uint8Array(0);
  private costs = new Int32Array(0);
  /** The token that starts the cheapest path from each place. */
  private lengths = new Int32Array(0);
  private distances = new Int32Array(0);

  /** It tries the nearest `depth` candidates for each match. */
  constructor(private readonly depth: number) {}

  /** Makes `bytes[0, length)` the text. */
  index(bytes: Uint8Array, length: number): void {
    if (this.costs.length <= length) {
      [this.previous, this.costs, this.lengths, this.distances] = [0, 1, 2, 3].map(
        () => new Int32Array(2 * length + 1),
      );
    }
    const { latest, previous } = this;
    this.bytes = bytes;
    latest.fill(-1);
    let three = (bytes[0] << 8) | bytes[1];
    for (let at = 0; at < length - 2; at++) {
      three = (three << 8) | bytes[at + 2];
      const hash = Math.imul(three, HASH_FACTOR) >>> (32 - HASH_BITS);
      previous[at] = latest[hash];
      latest[hash] = at;
    }
  }

  /** Adds the matches of `[from, to)` to `found`. They may copy from anywhere before. */
  parse(from: number, to: number, prices: Int32Array, found = new Matches()): Matches {
    const { bytes, previous, costs, lengths, distances, depth } = this;
    let work = 0;
    costs[to] = 0;
    for (let at = to - 1; at >= from; at--) {
      let best = costs[at + 1] + prices[bytes[at]];
      let bestLength = 1;
      const most = Math.min(LONGEST_MATCH, to - at);
      let longest = SHORTEST_MATCH - 1;
      let priceOfLongest = 0;
      let source = most < SHORTEST_MATCH ? -1 : previous[at];
      for (let left = depth; source >= 0 && left > 0 && at - source <= FARTHEST_MATCH; left--) {
        const price = prices[DISTANCE_SYMBOLS[at - source]];
        // A candidate must be longer than the longest so far, or have a cheaper distance.
        const least = price < priceOfLongest ? SHORTEST_MATCH : longest + 1;
        work++;
        if (least <= most && bytes[source + least - 1] === bytes[at + least - 1]) {
          let length = 0;
          while (length < most && bytes[source + length] === bytes[at + length]) length++;
          work += length;
          for (let taken = least; taken <= length; taken++) {
            const cost = costs[at + taken] + prices[LENGTH_SYMBOLS[taken]] + price;
            if (cost >= best) continue;
            best = cost;
            bestLength = taken;
            distances[at] = at - source;
          }
          if (length === LONGEST_MATCH) break;
          if (length >= longest && length >= SHORTEST_MATCH) {
            longest = length;
            priceOfLongest = price;
          }
        }
        source = previous[source];
      }
      costs[at] = best;
      lengths[at] = bestLength;
    }
    for (let at = from; at < to; at += lengths[at]) if (lengths[at] > 1) found.add(at, lengths[at], distances[at]);
    this.work += work;
    return found;
  }
}
