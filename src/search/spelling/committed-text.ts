import { grown } from '../../base/bytes.ts';
import type { Edits } from '../../compress/compressor.ts';

/** Follows the text. It is no part of any UTF-8, so nothing matches across it. */
const END = 0xff;

/** The text as of the last commit, for moves that look at what stands where. */
export class CommittedText {
  bytes: Uint8Array;
  length: number;
  /** How often each byte occurs. */
  readonly counts = new Int32Array(256);

  constructor(text: Uint8Array) {
    this.bytes = grown(text, new Uint8Array(2 * text.length + 1));
    this.length = text.length;
    this.bytes[text.length] = END;
    for (const byte of text) this.counts[byte]++;
  }

  equal(one: number, other: number, length: number): boolean {
    const { bytes } = this;
    for (let index = 0; index < length; index++) if (bytes[one + index] !== bytes[other + index]) return false;
    return true;
  }

  apply({ list, count, source }: Edits): void {
    const { counts } = this;
    for (let index = count - 1; index >= 0; index--) {
      const { start, end, from, to } = list[index];
      const growth = to - from - (end - start);
      if (this.length + growth >= this.bytes.length)
        this.bytes = grown(this.bytes, new Uint8Array(2 * (this.length + growth)));
      const { bytes } = this;
      for (let at = start; at < end; at++) counts[bytes[at]]--;
      if (growth !== 0) bytes.copyWithin(end + growth, end, this.length + 1);
      for (let at = from; at < to; at++) counts[(bytes[start + at - from] = source[at])]++;
      this.length += growth;
    }
  }
}
