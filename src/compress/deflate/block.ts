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

/** One way to write `[from, to)` of a text. */
export interface Block {
  readonly from: number;
  readonly to: number;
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

/** The size of a block with these symbols, codes and header. */
export function bitsOf(counts: Int32Array, lengths: Uint8Array, header?: Header): number {
  const dataBits = counts.reduce((bits, count, symbol) => bits + count * (lengths[symbol] + EXTRA_BITS[symbol]), 0);
  return 3 + (header?.bits ?? 0) + dataBits;
}

class BitWriter {
  readonly bytes: Uint8Array;
  private done = 0;

  constructor(bits: number) {
    this.bytes = new Uint8Array(Math.ceil(bits / 8));
  }

  number(value: number, bits: number): void {
    for (let bit = 0; bit < bits; bit++, this.done++)
      this.bytes[this.done >> 3] |= ((value >> bit) & 1) << (this.done & 7);
  }

  /** A Huffman code starts at its highest bit. */
  code(code: number, bits: number): void {
    for (let bit = bits - 1; bit >= 0; bit--) this.number(code >> bit, 1);
  }
}

function writeHeader(writer: BitWriter, { given, runs, ownLengths }: Header): void {
  const ownCodes = huffmanCodes(ownLengths);
  writer.number(given[0] - 257, 5);
  writer.number(given[1] - 1, 5);
  writer.number(given[2] - 4, 4);
  for (const symbol of HEADER_ORDER.slice(0, given[2])) writer.number(ownLengths[symbol], 3);
  for (const { symbol, count, least, extraBits } of runs) {
    writer.code(ownCodes[symbol], ownLengths[symbol]);
    writer.number(count - least, extraBits);
  }
}

function writeData(writer: BitWriter, { from, to, matches, lengths, header }: Block, text: Uint8Array): void {
  const codes = [
    ...huffmanCodes(header ? lengths.subarray(0, FIRST_DISTANCE) : FIXED_LITERAL_LENGTHS).subarray(0, FIRST_DISTANCE),
    ...huffmanCodes(lengths.subarray(FIRST_DISTANCE)),
  ];
  const writeSymbol = (symbol: number, value = 0): void => {
    writer.code(codes[symbol], lengths[symbol]);
    writer.number(value - BASES[symbol], EXTRA_BITS[symbol]);
  };
  matches.forEachToken(from, to, (at, length, distance) => {
    if (distance === 0) return writeSymbol(text[at]);
    writeSymbol(LENGTH_SYMBOLS[length], length);
    writeSymbol(DISTANCE_SYMBOLS[distance], distance);
  });
  writeSymbol(END_OF_BLOCK);
}

/** The blocks that end a stream. */
export function writeBlocks(blocks: readonly Block[], text: Uint8Array): Uint8Array {
  const writer = new BitWriter(blocks.reduce((bits, block) => bits + block.bits, 0));
  for (const block of blocks) {
    writer.number(Number(block === blocks.at(-1)), 1);
    writer.number(block.header ? 2 : 1, 2);
    if (block.header) writeHeader(writer, block.header);
    writeData(writer, block, text);
  }
  return writer.bytes;
}
