import { type Header, HEADER_ORDER } from './header.ts';
import { huffmanCodes } from './huffman.ts';
import type { Matches } from './matches.ts';
import {
  BASES,
  DISTANCE_SYMBOLS,
  END_OF_BLOCK,
  EXTRA_BITS,
  FIRST_DISTANCE,
  LENGTH_SYMBOLS,
  SYMBOLS,
} from './symbols.ts';

/** A stream's last block. */
export interface Block {
  readonly matches: Matches;
  /** The length of each symbol's code. */
  readonly lengths: Uint8Array;
  /** Absent if the codes are the fixed ones. */
  readonly header?: Header;
  readonly bits: number;
}

/** Two lengths that no block may use take up room in the fixed code. */
const FIXED_LITERAL_LENGTHS = new Uint8Array(FIRST_DISTANCE + 2).fill(8).fill(9, 144, 256).fill(7, 256, 280);
export const FIXED_LENGTHS = new Uint8Array(SYMBOLS).fill(5);
FIXED_LENGTHS.set(FIXED_LITERAL_LENGTHS.subarray(0, FIRST_DISTANCE));

export function blockOf(matches: Matches, counts: Int32Array, lengths: Uint8Array, header?: Header): Block {
  const dataBits = counts.reduce((bits, count, symbol) => bits + count * (lengths[symbol] + EXTRA_BITS[symbol]), 0);
  return { matches, lengths, header, bits: 3 + (header?.bits ?? 0) + dataBits };
}

/** The block for `bytes` from `start` on. */
export function writeBlock({ matches, lengths, header, bits }: Block, bytes: Uint8Array, start: number): Uint8Array {
  const written = new Uint8Array(Math.ceil(bits / 8));
  let done = 0;
  const writeNumber = (value: number, count: number): void => {
    for (let bit = 0; bit < count; bit++, done++) written[done >> 3] |= ((value >> bit) & 1) << (done & 7);
  };
  const writeCode = (code: number, length: number): void => {
    for (let bit = length - 1; bit >= 0; bit--) writeNumber(code >> bit, 1);
  };

  writeNumber(1, 1);
  writeNumber(header ? 2 : 1, 2);
  if (header) {
    const { given, runs, ownLengths } = header;
    const ownCodes = huffmanCodes(ownLengths);
    writeNumber(given[0] - 257, 5);
    writeNumber(given[1] - 1, 5);
    writeNumber(given[2] - 4, 4);
    for (const symbol of HEADER_ORDER.slice(0, given[2])) writeNumber(ownLengths[symbol], 3);
    for (const { symbol, count, least, extraBits } of runs) {
      writeCode(ownCodes[symbol], ownLengths[symbol]);
      writeNumber(count - least, extraBits);
    }
  }

  const codes = [
    ...huffmanCodes(header ? lengths.subarray(0, FIRST_DISTANCE) : FIXED_LITERAL_LENGTHS).subarray(0, FIRST_DISTANCE),
    ...huffmanCodes(lengths.subarray(FIRST_DISTANCE)),
  ];
  const writeSymbol = (symbol: number, value = 0): void => {
    writeCode(codes[symbol], lengths[symbol]);
    writeNumber(value - BASES[symbol], EXTRA_BITS[symbol]);
  };
  matches.forEachToken(start, bytes.length, (at, length, distance) => {
    if (distance === 0) return writeSymbol(bytes[at]);
    writeSymbol(LENGTH_SYMBOLS[length], length);
    writeSymbol(DISTANCE_SYMBOLS[distance], distance);
  });
  writeSymbol(END_OF_BLOCK);
  return written;
}
