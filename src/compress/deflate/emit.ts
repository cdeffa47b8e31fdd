import { fromBytes, toBytes, unitsAt } from '../../base/bytes.ts';
import type { Packed } from '../compressor.ts';
import { type Frame, framesFor, openSliced, openWhole } from './bootstrap.ts';
import { SEARCH_DEPTH } from './edited-parse.ts';
import { Parser } from './parser.ts';
import { blockBits, parseAfresh, pricesOf } from './prices.ts';
import { runnable } from './quoting.ts';
import { squeeze } from './squeeze.ts';
import { DISTANCE_SYMBOLS, LENGTH_SYMBOLS } from './symbols.ts';
import { zopfli } from './zopfli.ts';

export interface Page {
  readonly opening: Uint8Array;
  readonly stream: Uint8Array;
}

const sizeOf = (page: Page | undefined): number => (page ? page.opening.length + page.stream.length : Infinity);
const smallest = (pages: readonly (Page | undefined)[]): Page | undefined =>
  pages.reduce((best, page) => (sizeOf(page) < sizeOf(best) ? page : best), undefined);
export const fileOf = ({ opening, stream }: Page): Uint8Array => new Uint8Array(Buffer.concat([opening, stream]));

function firstHidden(frame: Frame, opening: Uint8Array, streams: Iterable<Uint8Array>): Page | undefined {
  for (const stream of streams) if (frame.hides(Buffer.from(stream).toString('latin1'))) return { opening, stream };
  return undefined;
}

const slicedPage = (frames: readonly Frame[], streams: readonly Uint8Array[]): Page | undefined =>
  smallest(frames.map((frame) => firstHidden(frame, openSliced(frame), streams)));

/** The page that zopfli gives with no help. Undefined if nothing hides its stream. */
export async function zopfliPage(text: string, markup: string): Promise<Page | undefined> {
  return slicedPage(framesFor(markup, text), [await zopfli(toBytes(runnable(text)))]);
}

/** Squeezes the frames in the order of their estimates, for as long as one may do better. */
function wholePage(frames: readonly Frame[], code: string): Page | undefined {
  const parser = new Parser(SEARCH_DEPTH);
  const hopefuls = frames.flatMap((frame) =>
    openWhole(frame).map(({ file, window, closer }) => {
      const bytes = Buffer.concat([window, toBytes(closer + code)]);
      const estimate = file.length + blockBits(parseAfresh(parser, bytes, window.length, 2).counts) / 8;
      return { frame, file, bytes, start: window.length, estimate };
    }),
  );
  let best: Page | undefined;
  let promise = Infinity;
  for (const { frame, file, bytes, start, estimate } of hopefuls.sort((one, other) => one.estimate - other.estimate)) {
    if (estimate >= promise) break;
    const streams = squeeze(bytes, start);
    const page = firstHidden(frame, file, streams);
    best = smallest([best, page]);
    if (page) promise = Math.min(promise, estimate + page.stream.length - streams[0].length);
  }
  return best;
}

/** Shares a stream among the UTF-16 units of its text, as the text's own symbols would cost. */
function shareOut(text: Uint8Array, streamBytes: number): number[] {
  const { matches, counts } = parseAfresh(new Parser(SEARCH_DEPTH), text, 0, 2);
  const prices = pricesOf(counts);
  const shares: number[] = [];
  let total = 0;
  matches.forEachToken(0, text.length, (start, length, distance) => {
    const price = distance ? prices[LENGTH_SYMBOLS[length]] + prices[DISTANCE_SYMBOLS[distance]] : prices[text[start]];
    total += price;
    for (const byte of text.subarray(start, start + length)) {
      shares.push(...Array<number>(unitsAt(byte)).fill(0));
      shares[shares.length - 1] += price / length;
    }
  });
  return shares.map((share) => (share * streamBytes) / total);
}

export async function emit(bytes: Uint8Array, markup: string): Promise<Packed> {
  const text = fromBytes(bytes);
  const frames = framesFor(markup, text);
  const code = runnable(text);
  const page =
    smallest([wholePage(frames, code), await zopfliPage(text, markup)]) ??
    slicedPage(frames, squeeze(toBytes(code), 0));
  if (!page) throw new Error('No page hides the deflate stream.');
  const file = fileOf(page);
  const streamBytes = text === '' ? 0 : page.stream.length;
  const costs = shareOut(bytes, streamBytes);
  return { file, bytes: file.length, rules: [], unpackerBytes: file.length - streamBytes, costs };
}
