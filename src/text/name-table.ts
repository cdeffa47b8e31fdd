import { toBytes } from '../base/bytes.ts';

// Names are numbered, the shortest first. Longer ones never start in lower case, so none is a reserved word.

/** Lower case comes first, since a program uses most of it anyway. Capitals are the long runs that tokens need. */
export const LETTERS = 'abcdefghijklmnopqrstuvwxyz_$ZYXWVUTSRQPONMLKJIHGFEDCBA';
const FIRSTS = LETTERS.slice(26);
const NUMBERED = LETTERS.length * (1 + FIRSTS.length);

export function nameOf(index: number): string {
  if (index >= NUMBERED) return `_${index}`;
  return FIRSTS.charAt(Math.floor(index / LETTERS.length) - 1) + LETTERS[index % LETTERS.length];
}

const indices = new Map(Array.from({ length: NUMBERED }, (_, index) => [nameOf(index), index]));

/** Undefined for a name that is never given out. */
export function indexOfName(name: string): number | undefined {
  return /^_[1-9]\d{3,5}$/.test(name) && Number(name.slice(1)) >= NUMBERED ? Number(name.slice(1)) : indices.get(name);
}

const encoded: Uint8Array[] = [];

export function nameBytes(index: number): Uint8Array {
  while (encoded.length <= index) encoded.push(toBytes(nameOf(encoded.length)));
  return encoded[index];
}
