import { isContinuation } from '../../base/bytes.ts';

export interface Repeat {
  readonly length: number;
  /** Ascending, and never overlapping. */
  readonly starts: readonly number[];
}

/**
 * The substrings that occur twice and cannot grow either way without losing an occurrence.
 *
 * Groups of positions are split by their next byte. Dropping overlapping occurrences, and every group that could grow
 * to the left, keeps this near linear even on a text of one letter.
 */
export function findRepeats(text: Uint8Array): Repeat[] {
  const everywhere: number[] = [];
  for (let at = 0; at < text.length; at++) if (!isContinuation(text[at])) everywhere.push(at);
  const repeats: Repeat[] = [];
  const pending: Repeat[] = [{ length: 0, starts: everywhere }];
  const groups: (number[] | undefined)[] = Array.from({ length: 256 });

  while (pending.length > 0) {
    const { length, starts } = pending.pop()!;
    for (const start of starts) {
      if (start + length === text.length) continue;
      const group = groups[text[start + length]];
      if (!group) groups[text[start + length]] = [start];
      else if (start > group[group.length - 1] + length) group.push(start);
    }
    for (const start of starts) {
      const group = start + length < text.length && groups[text[start + length]];
      if (!group) continue;
      groups[text[start + length]] = undefined;
      if (group.length < 2 || (group[0] > 0 && agreeAt(text, group, -1))) continue;
      let grown = commonLength(text, group, length + 1);
      if (group.length > 2) pending.push({ length: grown, starts: group });
      while (isContinuation(text[group[0] + grown])) grown--;
      if (grown > 1) repeats.push({ length: grown, starts: group });
    }
  }
  return repeats;
}

function agreeAt(text: Uint8Array, starts: readonly number[], offset: number): boolean {
  const byte = text[starts[0] + offset];
  for (let index = 1; index < starts.length; index++) if (text[starts[index] + offset] !== byte) return false;
  return true;
}

function commonLength(text: Uint8Array, starts: readonly number[], known: number): number {
  let limit = text.length - starts[starts.length - 1];
  for (let index = 1; index < starts.length; index++) limit = Math.min(limit, starts[index] - starts[index - 1]);
  let length = known;
  while (length < limit && agreeAt(text, starts, length)) length++;
  return length;
}
