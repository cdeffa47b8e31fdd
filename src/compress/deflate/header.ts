/** A block's header gives its code lengths in a Huffman code of its own, which has symbols for runs. */
import { huffmanLengths } from './huffman.ts';
import { END_OF_BLOCK, FIRST_DISTANCE } from './symbols.ts';

/** The order in which the header's own code is given. Any that are unused at the end are left out. */
export const HEADER_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

export interface RunKind {
  readonly symbol: number;
  readonly least: number;
  readonly extraBits: number;
}

const REPEAT: RunKind = { symbol: 16, least: 3, extraBits: 2 };
const FEW_ZEROS: RunKind = { symbol: 17, least: 3, extraBits: 3 };
const MANY_ZEROS: RunKind = { symbol: 18, least: 11, extraBits: 7 };

/** One symbol of a header, for `count` code lengths. */
export interface Run extends RunKind {
  readonly count: number;
}

export interface Header {
  /** How many code lengths it gives: of literals and lengths, of distances, and of its own code. */
  readonly given: readonly [number, number, number];
  readonly runs: readonly Run[];
  readonly ownLengths: Uint8Array;
  readonly bits: number;
}

/** The cheapest ways to give one code length many times, when each symbol of the header has a price in bits. */
export class RunPrices {
  private readonly totals: number[][] = [];
  private readonly lastRuns: Run[][] = [];

  constructor(private readonly prices: ArrayLike<number>) {}

  of(length: number, count: number): number {
    const totals = (this.totals[length] ??= [0]);
    const lastRuns = (this.lastRuns[length] ??= []);
    for (let given = totals.length; given <= count; given++) {
      totals[given] = totals[given - 1] + this.prices[length];
      lastRuns[given] = { symbol: length, least: 1, extraBits: 0, count: 1 };
      for (const kind of length === 0 ? [REPEAT, FEW_ZEROS, MANY_ZEROS] : [REPEAT]) {
        const most = Math.min(given - Number(kind === REPEAT), kind.least + (1 << kind.extraBits) - 1);
        for (let taken = kind.least; taken <= most; taken++) {
          const total = totals[given - taken] + this.prices[kind.symbol] + kind.extraBits;
          if (total >= totals[given]) continue;
          totals[given] = total;
          lastRuns[given] = { ...kind, count: taken };
        }
      }
    }
    return totals[count];
  }

  runs(length: number, count: number): Run[] {
    this.of(length, count);
    const runs: Run[] = [];
    for (let left = count; left > 0; left -= runs[0].count) runs.unshift(this.lastRuns[length][left]);
    return runs;
  }
}

const lastUsed = (lengths: Uint8Array): number => lengths.findLastIndex((length) => length > 0);

export function headerFor(lengths: Uint8Array, prices: RunPrices): Header {
  const literals = Math.max(END_OF_BLOCK, lastUsed(lengths.subarray(0, FIRST_DISTANCE))) + 1;
  const distances = lastUsed(lengths.subarray(FIRST_DISTANCE)) + 1;
  const all = [...lengths.subarray(0, literals), ...lengths.subarray(FIRST_DISTANCE, FIRST_DISTANCE + distances)];
  const runs: Run[] = [];
  for (let start = 0, end = 0; start < all.length; start = end) {
    while (all[end] === all[start]) end++;
    runs.push(...prices.runs(all[start], end - start));
  }
  const counts = new Int32Array(HEADER_ORDER.length);
  for (const { symbol } of runs) counts[symbol]++;
  const ownLengths = huffmanLengths(counts, 7);
  const own = Math.max(4, HEADER_ORDER.findLastIndex((symbol) => ownLengths[symbol] > 0) + 1);
  const runBits = runs.reduce((bits, { symbol, extraBits }) => bits + ownLengths[symbol] + extraBits, 0);
  return { given: [literals, distances, own], runs, ownLengths, bits: 5 + 5 + 4 + 3 * own + runBits };
}
