import type { Spacing } from '../../text/draft.ts';

const code = (character: string): number => character.charCodeAt(0);
const [PLUS, MINUS, SLASH, LESS, BANG, LETTER_I] = [...'+-/<!i'].map(code);
const IS_WORD = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte > 127 || /[\w$]/.test(String.fromCharCode(byte))),
);

function mayRunTogether(last: number, next: number): boolean {
  if (IS_WORD[next]) return IS_WORD[last] === 1 || (last === SLASH && next === LETTER_I);
  if (next === SLASH) return last === SLASH || last === LESS;
  return next === MINUS ? last === MINUS || last === BANG : next === PLUS && last === PLUS;
}

/** Settles the doubtful cases: `<!--` opens a comment, `a+++b` is `a++ + b`, and `/a/in b` reads as flags. */
function runsTogether(bytes: Uint8Array, length: number, token: Uint8Array): boolean {
  const last = bytes[length - 1];
  if (last === BANG) return bytes[length - 2] === LESS && token.length > 1;
  if (last === PLUS || last === MINUS)
    return token.length > 1 || bytes[length - 2] !== last || bytes[length - 3] === last;
  if (last !== SLASH || token[0] === SLASH) return true;
  return token.length > 1 && /^in(stanceof)?$/.test(String.fromCharCode(...token.subarray(0, 11)));
}

export const SPACING: Spacing = { mayRunTogether, runsTogether };
