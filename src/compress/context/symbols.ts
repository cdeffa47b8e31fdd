/** A text as the decoder meets it: in its order, and each character as a path down a binary tree. */
import { isAscii } from 'node:buffer';
import { fromBytes, utf8Text } from '../../base/bytes.ts';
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

/** Each UTF-16 unit that is not printable ASCII, and each `%` that `unescape` would act on. */
const TO_ESCAPE = /[^ -~]|%(?=[\da-f]{2}|u[\da-f]{4})/gi;

const escapeUnit = (unit: string): string => escape(unit).toLowerCase();

/** How many symbols each UTF-16 unit of the text takes once it is escaped. */
export function escapedLengths(text: string): number[] {
  const lengths = Array<number>(text.length).fill(1);
  for (const { 0: unit, index } of text.matchAll(TO_ESCAPE)) lengths[index] = escapeUnit(unit).length;
  return lengths;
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
  const isPlain = isAscii(text);
  if (isPlain && !isEscaped) return new Uint16Array(text);
  const plain = isPlain ? utf8Text(text) : fromBytes(text);
  const units = isEscaped ? plain.replace(TO_ESCAPE, escapeUnit) : plain;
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
