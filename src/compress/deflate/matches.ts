import { grown } from '../../base/bytes.ts';
import { DISTANCE_SYMBOLS, END_OF_BLOCK, LENGTH_SYMBOLS, SYMBOLS } from './symbols.ts';

/** A parse, as its matches in order. Every other byte is a literal. */
export class Matches {
  starts = new Int32Array(256);
  lengths = new Int32Array(256);
  distances = new Int32Array(256);
  count = 0;

  add(start: number, length: number, distance: number): void {
    const { count } = this;
    if (count === this.starts.length) {
      this.starts = grown(this.starts, new Int32Array(2 * count));
      this.lengths = grown(this.lengths, new Int32Array(2 * count));
      this.distances = grown(this.distances, new Int32Array(2 * count));
    }
    this.starts[count] = start;
    this.lengths[count] = length;
    this.distances[count] = distance;
    this.count++;
  }

  /** Calls `visit` for each token of `[from, to)`. A literal has a length of 1 and no distance. */
  forEachToken(from: number, to: number, visit: (at: number, length: number, distance: number) => void): void {
    for (let at = from, next = 0; at < to;) {
      const isMatch = next < this.count && this.starts[next] === at;
      const length = isMatch ? this.lengths[next] : 1;
      visit(at, length, isMatch ? this.distances[next++] : 0);
      at += length;
    }
  }

  /** How often a block of `[from, to)` has each symbol. */
  countSymbols(bytes: Uint8Array, from: number, to: number): Int32Array {
    const counts = new Int32Array(SYMBOLS);
    for (let at = from; at < to; at++) counts[bytes[at]]++;
    for (let index = 0; index < this.count; index++) {
      const start = this.starts[index];
      for (let at = start + this.lengths[index] - 1; at >= start; at--) counts[bytes[at]]--;
    }
    this.recountMatches(counts);
    return counts;
  }

  /** Brings all but the literals' counts up to date. */
  recountMatches(counts: Int32Array): void {
    const { lengths, distances, count } = this;
    counts.fill(0, END_OF_BLOCK);
    counts[END_OF_BLOCK] = 1;
    for (let index = 0; index < count; index++) {
      counts[LENGTH_SYMBOLS[lengths[index]]]++;
      counts[DISTANCE_SYMBOLS[distances[index]]]++;
    }
  }
}
