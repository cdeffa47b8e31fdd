/** A text as the decoder meets it: in its order, and each character as a path down a binary tree. */
import { isAscii } from 'node:buffer';
import { fromBytes } from '../../base/bytes.ts';
import type { Model } from './model.ts';

/** The root is node 0, and node n has the children 2n + 1 and 2n + 2. */
export interface Tree {
  /** The nodes after this one are leaves. */
  readonly lastBranch: number;
  /** A leaf's number, less this, is its character's code. */
  readonly offset: number;
}

export interface Symbols {
  readonly codes: Uint16Array;
  readonly tree: Tree;
}

/** With this offset, or twice it and one and so on, the tree follows the bits of ASCII. */
const LEAST_OFFSET = 63;
/** Leaves lie at least two bits down, so that a spare bit after the text spells nothing. */
const LEAST_LAST_BRANCH = 2;

/** What `unescape` turns back into each UTF-16 unit of the text. */
export function escapeUnits(text: string): string[] {
  return text.split('').map((unit, at) => {
    const looksEscaped = unit === '%' && /^([\da-f]{2}|u[\da-f]{4})/i.test(text.slice(at + 1, at + 6));
    return looksEscaped || unit < ' ' || unit > '~' ? escape(unit).toLowerCase() : unit;
  });
}

function treeFor(codes: Uint16Array, shift: number): Tree {
  let lowest = 0xffff;
  let highest = 0;
  for (let at = 0; at < codes.length; at++) {
    if (codes[at] < lowest) lowest = codes[at];
    if (codes[at] > highest) highest = codes[at];
  }
  const lastBranchAt = (offset: number): number => Math.max(LEAST_LAST_BRANCH, (highest + offset - 1) >> 1);
  const fits = (offset: number): boolean => offset > 0 && lastBranchAt(offset) < lowest + offset;
  let offset = LEAST_OFFSET;
  while (!fits(offset)) offset = 2 * offset + 1;
  if (fits(offset + shift)) offset += shift;
  return { lastBranch: lastBranchAt(offset), offset };
}

function codesOf(text: Uint8Array, isEscaped: boolean): Uint16Array {
  if (!isEscaped && isAscii(text)) return new Uint16Array(text);
  const units = isEscaped ? escapeUnits(fromBytes(text)).join('') : fromBytes(text);
  const codes = new Uint16Array(units.length);
  for (let at = 0; at < units.length; at++) codes[at] = units.charCodeAt(at);
  return codes;
}

export function symbolsOf(text: Uint8Array, { isEscaped, isForward, shift }: Model): Symbols {
  const codes = codesOf(text, isEscaped);
  return { codes: isForward ? codes : codes.reverse(), tree: treeFor(codes, shift) };
}

/** A character's path, as the bits of this number after its leading 1. */
export const pathOf = (code: number, { offset }: Tree): number => code + offset + 1;

export const depthOf = (path: number): number => 31 - Math.clz32(path);
