import { fromBytes } from '../../src/base/bytes.ts';
import { dictionary } from '../../src/compress/dictionary/dictionary.ts';
import { packText } from '../../src/search/pack-text.ts';

export const DICTIONARY = { compressor: dictionary, ecmaVersion: 2018 };

export const codeOf = ({ file }) => fromBytes(file);

/** A text as the dictionary packs it, with the file as a string too. */
export async function packScript(text: string, reservedNames: readonly string[] = []) {
  const packed = await packText(text, dictionary, { reservedNames, ecmaVersion: 2018 });
  return { ...packed, code: codeOf(packed) };
}
