/** Two characters to a code point, for a venue that counts code points. All sizes here are in those. */
import { fromBytes, isContinuation, toBytes } from '../../base/bytes.ts';
import type { Compressor, Packed } from '../compressor.ts';
import { Uncompressed } from '../none/none.ts';
import { pair, type Paired, unpair } from './wrapper.ts';

export const codePointsIn = (text: string): number => [...text].length;

const WRAPPER = codePointsIn(pair('ab')!.code) - 1;
/** What it costs to tell the pairs from the text's own surrogates. */
const WIDER_PATTERN = codePointsIn(pair('\u{10000}')!.code) - 1 - WRAPPER;
/** The UTF-8 lead bytes from which a character is past U+00FF, and past U+CFFF. */
const [WIDE_LEAD, SURROGATE_LEAD] = [0xc4, 0xed];

/** The last odd character counts as a half, so that every saving shows. */
function estimate(text: Uint8Array): number {
  let [plain, paired, pattern] = [0, 0, 0];
  for (const byte of text) {
    if (isContinuation(byte)) continue;
    plain++;
    paired = byte < WIDE_LEAD ? paired + 0.5 : Math.ceil(paired) + 1;
    if (byte === SURROGATE_LEAD || byte >= 0xf0) pattern = WIDER_PATTERN;
  }
  return Math.min(plain, WRAPPER + pattern + paired);
}

/** The text in pairs if that is shorter, and otherwise as it is. */
export function shortestForm(text: string): Paired {
  const paired = pair(text);
  if (paired && codePointsIn(paired.code) < codePointsIn(text)) return paired;
  return { code: text, costs: [...text].flatMap((character) => (character.length > 1 ? [0.5, 0.5] : [1])) };
}

class Pairing extends Uncompressed {
  override size(): number {
    return estimate(this.text.bytes);
  }

  override async emit(): Promise<Packed> {
    const { code, costs } = shortestForm(fromBytes(this.text.bytes));
    const bytes = codePointsIn(code);
    const unpackerBytes = bytes - costs.reduce((sum, cost) => sum + cost, 0);
    return { file: toBytes(code), bytes, rules: [], unpackerBytes, costs };
  }
}

export const pairs: Compressor = {
  packer: 'auto',
  makesPage: false,
  grain: 0.5,
  ownMoves: 0,
  estimate,
  start: (text) => new Pairing(text),
  resume: (text) => ({ compression: new Pairing(text), dropped: 0 }),
  unpacksTo: async (file, text) => fromBytes(file) === text || unpair(fromBytes(file)) === text,
};
