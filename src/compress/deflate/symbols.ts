/** The alphabets of RFC 1951, numbered as one: literals, the end of a block, lengths, and then distances. */
export const END_OF_BLOCK = 256;
export const FIRST_DISTANCE = 286;
export const SYMBOLS = 316;

export const SHORTEST_MATCH = 3;
export const LONGEST_MATCH = 258;
export const FARTHEST_MATCH = 32768;

export type Alphabet = readonly [from: number, to: number];
/** Each has a Huffman code of its own. */
export const ALPHABETS: readonly Alphabet[] = [
  [0, FIRST_DISTANCE],
  [FIRST_DISTANCE, SYMBOLS],
];

/** How many plain bits follow a symbol. They are added to its base. */
export const EXTRA_BITS = new Uint8Array(SYMBOLS);
export const BASES = new Uint16Array(SYMBOLS);
export const LENGTH_SYMBOLS = new Uint16Array(LONGEST_MATCH + 1);
export const DISTANCE_SYMBOLS = new Uint16Array(FARTHEST_MATCH + 1);

function tabulate(table: Uint16Array, first: number, least: number, symbolsToABit: number): void {
  for (let rank = 0, base = least; base < table.length; rank++) {
    const symbol = first + rank;
    BASES[symbol] = base;
    EXTRA_BITS[symbol] = Math.max(0, Math.floor(rank / symbolsToABit) - 1);
    base += 1 << EXTRA_BITS[symbol];
    table.fill(symbol, BASES[symbol], base);
  }
}

tabulate(LENGTH_SYMBOLS, END_OF_BLOCK + 1, SHORTEST_MATCH, 4);
tabulate(DISTANCE_SYMBOLS, FIRST_DISTANCE, 1, 2);
LENGTH_SYMBOLS[LONGEST_MATCH] = FIRST_DISTANCE - 1;
BASES[FIRST_DISTANCE - 1] = LONGEST_MATCH;
