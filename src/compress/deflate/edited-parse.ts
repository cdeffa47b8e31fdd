import type { Edits } from '../compressor.ts';
import { Matches } from './matches.ts';
import { Parser } from './parser.ts';
import { blockBits, parseAfresh, pricesOf } from './prices.ts';
import { FARTHEST_MATCH, SHORTEST_MATCH, SYMBOLS } from './symbols.ts';

export const SEARCH_DEPTH = 24;
/** A new match has a changed byte in it, and so may start this far before one, or end this far after. */
const MARGIN = SHORTEST_MATCH - 1;

/** A text with a parse of it. */
class Version {
  bytes: Uint8Array = new Uint8Array(0);
  length = 0;
  readonly matches = new Matches();
  readonly counts: Int32Array = new Int32Array(SYMBOLS);
  bits = 0;

  /** Takes the other's text and counts, with room for the text to grow to `length`, and no matches. */
  startFrom(other: Pick<Version, 'bytes' | 'counts'>, length: number): void {
    const room = Math.max(length, other.bytes.length);
    if (this.bytes.length < room) this.bytes = new Uint8Array(room);
    this.bytes.set(other.bytes);
    this.length = length;
    this.counts.set(other.counts);
    this.matches.count = 0;
  }

  copy(other: Pick<Version, 'bytes' | 'length' | 'counts' | 'matches' | 'bits'>): void {
    const { starts, lengths, distances, count } = other.matches;
    this.startFrom(other, other.length);
    for (let index = 0; index < count; index++) this.matches.add(starts[index], lengths[index], distances[index]);
    this.bits = other.bits;
  }
}

function addLiterals(counts: Int32Array, bytes: Uint8Array, from: number, to: number, change: number): void {
  for (let at = from; at < to; at++) counts[bytes[at]] += change;
}

/** How far the edits move `[start, end)`, or `BROKEN` if one of them changes it. */
const BROKEN = 0x3fffffff;
function shiftOf({ list, count }: Edits, start: number, end: number): number {
  let before = 0;
  for (let after = count; before < after;) {
    const middle = (before + after) >> 1;
    if (list[middle].end <= start) before = middle + 1;
    else after = middle;
  }
  if (before < count && list[before].start < end) return BROKEN;
  if (before === 0) return 0;
  const edit = list[before - 1];
  return edit.newStart + edit.to - edit.from - edit.end;
}

/** A parse that follows a text's edits. It keeps the matches that they leave whole, and parses again round the rest. */
export class EditedParse {
  /** What one parse of the whole text took. */
  readonly work: number;
  private committed = new Version();
  private spare = new Version();
  private current = this.committed;
  private readonly kept = new Version();
  private readonly parser = new Parser(SEARCH_DEPTH);
  private readonly prices = new Int32Array(SYMBOLS);
  private readonly survivors = new Matches();
  /** 1 at each byte of the new text that is to be parsed again. */
  private stale = new Uint8Array(0);

  /** The bytes before `start` cost nothing and never change, but matches may copy from them. */
  constructor(
    bytes: Uint8Array,
    private readonly start: number,
  ) {
    const passes = 3;
    const { matches, counts } = parseAfresh(this.parser, bytes, start, passes);
    this.work = this.parser.work / passes;
    this.kept.copy({ bytes, length: bytes.length, matches, counts, bits: blockBits(counts) });
    this.restore();
  }

  get bits(): number {
    return this.current.bits;
  }

  get text(): Uint8Array {
    return this.current.bytes.subarray(this.start, this.current.length);
  }

  edit(edits: Edits): void {
    if (edits.count === 0) return;
    this.editText(edits);
    const next = this.current;
    if (this.stale.length <= next.length) this.stale = new Uint8Array(2 * next.length);
    this.parser.index(next.bytes, next.length);
    this.markEdits(edits);
    this.carryMatches(edits);
    this.parseStale();
    next.matches.recountMatches(next.counts);
    next.bits = blockBits(next.counts);
  }

  /** Parses the whole text again, since its prices drift as it is edited. */
  parseAll(): void {
    const { committed, spare: next, start, parser } = this;
    next.startFrom(committed, committed.length);
    parser.index(next.bytes, next.length);
    parser.parse(start, next.length, this.prices, next.matches);
    next.counts.set(next.matches.countSymbols(next.bytes, start, next.length));
    next.bits = blockBits(next.counts);
    this.current = next;
  }

  commit(): void {
    if (this.current === this.committed) return;
    this.spare = this.committed;
    this.committed = this.current;
    pricesOf(this.committed.counts, this.prices);
  }

  rollBack(): void {
    this.current = this.committed;
  }

  keep(): void {
    this.kept.copy(this.committed);
  }

  restore(): void {
    this.current = this.spare;
    this.current.copy(this.kept);
    this.commit();
  }

  /** Counts every new byte as a literal, for now. */
  private editText({ list, count, source }: Edits): void {
    const { committed: old, spare: next, start } = this;
    const last = list[count - 1];
    next.startFrom(old, old.length + last.newStart + last.to - last.from - last.end);
    const { bytes, counts } = next;
    for (let index = 0; index < count; index++) {
      const edit = list[index];
      let at = start + edit.newStart;
      for (let from = edit.from; from < edit.to; from++) counts[(bytes[at++] = source[from])]++;
      addLiterals(counts, old.bytes, start + edit.start, start + edit.end, -1);
      if (at === start + edit.end) continue;
      bytes.set(
        old.bytes.subarray(start + edit.end, index + 1 < count ? start + list[index + 1].start : old.length),
        at,
      );
    }
    this.current = next;
  }

  /** Later places that could now copy from these bytes are left to `parseAll`: looking for them gained nothing. */
  private markEdits({ list, count }: Edits): void {
    const { stale, start } = this;
    for (let index = 0; index < count; index++) {
      const { newStart, from, to } = list[index];
      const end = Math.min(this.current.length, start + newStart + to - from + MARGIN);
      for (let at = start + Math.max(0, newStart - MARGIN); at < end; at++) stale[at] = 1;
    }
  }

  /** Moves the matches that are still true to `survivors`, and turns the others into stale literals. */
  private carryMatches(edits: Edits): void {
    const { committed: old, current: next, survivors, stale, start } = this;
    const { starts, lengths, distances, count } = old.matches;
    survivors.count = 0;
    for (let index = 0; index < count; index++) {
      const at = starts[index] - start;
      const length = lengths[index];
      const source = at - distances[index];
      const shift = shiftOf(edits, at, at + length);
      const sourceShift = shiftOf(edits, source, source + length);
      const distance = distances[index] + shift - sourceShift;
      if (shift !== BROKEN && sourceShift !== BROKEN && distance <= FARTHEST_MATCH) {
        survivors.add(start + at + shift, length, distance);
        continue;
      }
      addLiterals(next.counts, old.bytes, start + at, start + at + length, 1);
      for (let byte = at, moved = shift; byte < at + length; byte++) {
        if (shift === BROKEN) moved = shiftOf(edits, byte, byte + 1);
        if (moved !== BROKEN) stale[start + byte + moved] = 1;
      }
    }
  }

  /** Parses each stale stretch, with any match that it touches, and leaves nothing stale. */
  private parseStale(): void {
    const { stale, parser, prices } = this;
    const { bytes, length, counts, matches } = this.current;
    const { starts, lengths, distances, count } = this.survivors;
    let index = 0;
    stale[length] = 1;
    for (let to = this.start; ;) {
      let from = stale.indexOf(1, to);
      for (; index < count && starts[index] + lengths[index] <= from; index++)
        matches.add(starts[index], lengths[index], distances[index]);
      if (from === length) break;
      to = from;
      if (index < count) from = Math.min(from, starts[index]);
      for (let matchEnd = 0; to < length && (stale[to] === 1 || to < matchEnd);) {
        stale[to++] = 0;
        if (index === count || starts[index] >= to) continue;
        matchEnd = starts[index] + lengths[index];
        addLiterals(counts, bytes, starts[index++], matchEnd, 1);
      }
      const first = matches.count;
      parser.parse(from, to, prices, matches);
      for (let added = first; added < matches.count; added++)
        addLiterals(counts, bytes, matches.starts[added], matches.starts[added] + matches.lengths[added], -1);
    }
    stale[length] = 0;
  }
}
