/** Makes the smallest blocks that it can of a text that may copy from the bytes before it, which zopfli cannot do. */
import { Random } from '../../base/random.ts';
import { bitsOf, type Block, FIXED_LENGTHS, writeBlocks } from './block.ts';
import { shapedLengths } from './code-lengths.ts';
import { HEADER_ORDER, headerFor, RunPrices } from './header.ts';
import type { Matches } from './matches.ts';
import { Parser } from './parser.ts';
import { BIT, parseAfresh, pricesOf } from './prices.ts';
import { split, type Stretch } from './split.ts';
import { ALPHABETS, EXTRA_BITS, SYMBOLS } from './symbols.ts';

const DEPTH = 256;
const MOST_ROUNDS = 30;
/** Rounds end early on a long or repetitive text, once the parser has done this much. */
const MOST_WORK = 20e6;
/** What it is taken to cost to use a symbol that has no code yet. */
const NEW_SYMBOL_BITS = 12;
const NEW_HEADER_SYMBOL_BITS = 8;

const pricesOfCode = (lengths: Uint8Array): Int32Array =>
  Int32Array.from(lengths, (length, symbol) => BIT * ((length || NEW_SYMBOL_BITS) + EXTRA_BITS[symbol]));

const headerPricesOf = ({ header }: Block): number[] =>
  Array.from(header!.ownLengths, (length) => length || NEW_HEADER_SYMBOL_BITS);

class Squeezer {
  /** Every block that was tried. */
  private readonly blocks: Block[] = [];
  private readonly random = new Random(0);

  constructor(
    private readonly parser: Parser,
    private readonly bytes: Uint8Array,
    private readonly stretch: Stretch,
  ) {}

  /** Gives the smallest first. */
  run(work: number): Block[] {
    const { parser } = this;
    const { from, to, prices } = this.stretch;
    const mostWork = parser.work + work;
    let best = this.encode(this.parse(prices), Array<number>(HEADER_ORDER.length).fill(4));
    for (let round = 0; round < MOST_ROUNDS && parser.work < mostWork; round++) {
      const shaken = this.shake(best);
      const settled = this.encode(this.parse(pricesOfCode(shaken.lengths)), headerPricesOf(shaken));
      if (settled.bits <= best.bits) best = settled;
    }
    const fixed = this.parse(pricesOfCode(FIXED_LENGTHS));
    this.blocks.push({
      from,
      to,
      matches: fixed,
      lengths: FIXED_LENGTHS,
      bits: bitsOf(this.countsOf(fixed), FIXED_LENGTHS),
    });
    return this.blocks.sort((one, other) => one.bits - other.bits);
  }

  /** A parse and its code each suit the other, so it takes wrong prices to leave them. */
  private shake(block: Block): Block {
    const { random } = this;
    const prices = pricesOf(this.countsOf(block.matches));
    for (let symbol = 0; symbol < SYMBOLS; symbol++) prices[symbol] += random.below(BIT) * random.below(2);
    const headerPrices = headerPricesOf(block).map((price) =>
      random.chance(0.3) ? price + random.below(5) - 1.5 : price,
    );
    return this.encode(this.parse(prices), headerPrices);
  }

  private parse(prices: Int32Array): Matches {
    return this.parser.parse(this.stretch.from, this.stretch.to, prices);
  }

  private countsOf(matches: Matches): Int32Array {
    return matches.countSymbols(this.bytes, this.stretch.from, this.stretch.to);
  }

  private encode(matches: Matches, headerPrices: readonly number[]): Block {
    const counts = this.countsOf(matches);
    const prices = new RunPrices(headerPrices);
    const lengths = new Uint8Array(SYMBOLS);
    for (const [from, to] of ALPHABETS) lengths.set(shapedLengths(counts.subarray(from, to), prices), from);
    const header = headerFor(lengths, prices);
    const { from, to } = this.stretch;
    const block = { from, to, matches, lengths, header, bits: bitsOf(counts, lengths, header) };
    this.blocks.push(block);
    return block;
  }
}

/** Ways to end a stream with `bytes` from `start` on, the smallest first. */
export function squeeze(bytes: Uint8Array, start: number): Uint8Array[] {
  const parser = new Parser(DEPTH);
  const prices = pricesOf(parseAfresh(parser, bytes, start, 2).counts);
  const stretches = split(parser, bytes, { from: start, to: bytes.length, prices });
  const [first, ...later] = stretches.map((each) =>
    new Squeezer(parser, bytes, each).run(MOST_WORK / stretches.length),
  );
  // Another first block moves every later bit, and so gives quite other bytes.
  return first.map((block) => writeBlocks([block, ...later.map(([best]) => best)], bytes));
}
