import type { Random } from '../../base/random.ts';
import { mayBeNamed, type Slot } from '../../text/draft.ts';
import { LETTERS, nameOf } from '../../text/name-table.ts';
import { MARK_CHOICE, MARK_END, MARK_SIZE, MARK_START } from '../../text/render.ts';
import type { Editor } from './editor.ts';
import type { Picker } from './picker.ts';

const CHANCE_OF_ALL_ALIKE = 0.2;
/** A letter that the text does not hold yet is dear under any compressor. */
const CHANCE_OF_NEW_LETTER = 0.3;
const CHANCE_OF_OPEN_NAME = 0.5;
const CHANCE_OF_ONE_SLOT = 0.3;
const MOST_ALIGNED = 3;
/** Shares no factor with the number of letters, so that stepping by it visits them all. */
const STRIDE = 17;

/** Random renamings. One that finds nothing to do, or takes a forbidden name, gives false and must be rolled back. */
export class NameMoves {
  /** For each slot and name: 0 until it has been asked, then 1 if the slot may have it and 2 if not. */
  private readonly verdicts: number[][];
  private readonly chain: Int32Array;
  private readonly inChain: Uint8Array;
  private readonly blocked = new Uint8Array(LETTERS.length);

  constructor(
    private readonly slots: readonly Slot[],
    private readonly values: readonly number[],
    private readonly editor: Editor,
    private readonly picker: Picker,
    private readonly random: Random,
  ) {
    this.verdicts = slots.map(() => Array<number>(LETTERS.length).fill(0));
    this.chain = new Int32Array(slots.length);
    this.inChain = new Uint8Array(slots.length);
  }

  /** Gives one slot another name: an open one, any slot's, or the one that stands in similar text. */
  rename(): boolean {
    const { editor, picker, random, values, slots } = this;
    const mark = picker.mark(true);
    if (mark < 0) return false;
    // Picking by mark alone would favour the busiest slots, the slowest to rename and the least likely to gain.
    const atRandom = random.chance(0.5);
    const slot = atRandom ? random.below(slots.length) : editor.marks[mark + MARK_CHOICE];
    if (!picker.seemsWorthTrying(slot)) return false;
    if (atRandom) {
      const name = random.chance(CHANCE_OF_OPEN_NAME) ? this.openName(slot) : values[random.below(slots.length)];
      return name >= 0 && this.exchange(slot, name);
    }
    const twin = this.nameInSimilarText(mark);
    if (twin < 0) return false;
    const name = values[editor.marks[twin + MARK_CHOICE]];
    return random.chance(CHANCE_OF_ALL_ALIKE) ? this.renameAlike(mark, name) : this.exchange(slot, name);
  }

  /** Swaps a name with any letter throughout, which changes which characters are free and little else. */
  changeLetter(): boolean {
    const { editor, random, values, slots } = this;
    if (slots.length === 0) return false;
    const slot = random.below(slots.length);
    const one = values[slot];
    const other = random.below(LETTERS.length);
    if (editor.text.counts[LETTERS.charCodeAt(other)] === 0 && !random.chance(CHANCE_OF_NEW_LETTER)) return false;
    if (one === other || random.chance(CHANCE_OF_ONE_SLOT)) return this.exchange(slot, other);
    for (let index = 0; index < slots.length; index++) {
      if ((values[index] === one || values[index] === other) && !this.swapName(index, one + other)) return false;
    }
    return true;
  }

  /** Finds two places that differ only in names and gives one the other's, which no single renaming would pay for. */
  align(): boolean {
    const { editor, picker, values } = this;
    const { marks, marked } = editor;
    let mark = picker.mark(true);
    if (mark < 0) return false;
    const wanted = 2 + this.random.below(3);
    let twin = picker.anyMark();
    for (let left = marked; twin === mark || !picker.isName(twin) || this.namesInStep(mark, twin, wanted) < wanted;) {
      if ((left -= MARK_SIZE) === 0) return false;
      twin = (twin || marked) - MARK_SIZE;
    }
    let renamed = 0;
    for (let count = this.namesInStep(mark, twin, 8); count > 0 && renamed < MOST_ALIGNED; count--) {
      const slot = marks[mark + MARK_CHOICE];
      const name = values[marks[twin + MARK_CHOICE]];
      if (values[slot] !== name) {
        if (!this.exchange(slot, name)) return false;
        renamed++;
      }
      editor.focus = marks[mark + MARK_START];
      mark = this.nextName(mark);
      twin = this.nextName(twin);
    }
    return renamed > 0;
  }

  /** Renames every slot that stands in the same text as this one, so that what repeats goes on repeating. */
  private renameAlike(mark: number, name: number): boolean {
    const { editor, picker, random } = this;
    const { marks, marked, text } = editor;
    const before = Math.min(marks[mark + MARK_START], random.below(3));
    const width = before + 2 + random.below(2);
    for (let other = 0; other < marked; other += MARK_SIZE) {
      const slot = marks[other + MARK_CHOICE];
      if (!picker.isName(other) || editor.isChanged(slot) || marks[other + MARK_START] < before) continue;
      if (!text.equal(marks[mark + MARK_START] - before, marks[other + MARK_START] - before, width)) continue;
      if (!this.exchange(slot, name)) return false;
    }
    return true;
  }

  /** A random name that a slot could take without a conflict, if possible one that the text holds already, or -1. */
  private openName(slot: number): number {
    const { values, blocked, random } = this;
    const { counts } = this.editor.text;
    blocked.fill(0);
    for (const other of this.slots[slot].conflicts) if (values[other] < blocked.length) blocked[values[other]] = 1;
    let chosen = -1;
    for (
      let left = blocked.length, name = random.below(left);
      left > 0;
      left--, name = (name + STRIDE) % blocked.length
    ) {
      if (blocked[name] || name === values[slot] || !this.allows(slot, name)) continue;
      if (counts[LETTERS.charCodeAt(name)] > 0) return name;
      chosen = name;
    }
    return chosen;
  }

  /** Renames a slot. Any that conflict with it under the new name take its old one, and so on along the chain. */
  private exchange(first: number, name: number): boolean {
    const { values, chain, inChain, slots } = this;
    const sum = values[first] + name;
    let allowed = values[first] !== name;
    let length = 1;
    chain[0] = first;
    inChain[first] = 1;
    for (let index = 0; index < length && allowed; index++) {
      allowed = this.swapName(chain[index], sum);
      const { conflicts } = slots[chain[index]];
      const taken = values[chain[index]];
      for (let next = 0; next < conflicts.length; next++) {
        const other = conflicts[next];
        if (values[other] !== taken || inChain[other]) continue;
        inChain[other] = 1;
        chain[length++] = other;
      }
    }
    while (length > 0) inChain[chain[--length]] = 0;
    return allowed;
  }

  private swapName(slot: number, sumOfNames: number): boolean {
    const name = sumOfNames - this.values[slot];
    this.editor.set(slot, name);
    return this.allows(slot, name);
  }

  private allows(slot: number, name: number): boolean {
    return (this.verdicts[slot][name] ||= mayBeNamed(this.slots[slot], nameOf(name)) ? 1 : 2) === 1;
  }

  /** A mark of another name with the same few bytes around it, or -1. */
  private nameInSimilarText(mark: number): number {
    const { marks, marked, text } = this.editor;
    const start = marks[mark + MARK_START];
    const end = marks[mark + MARK_END];
    const width = 1 + this.random.below(4);
    const before = Math.min(start, this.random.below(width + 1));
    for (let other = this.picker.anyMark(), left = marked; left > 0; left -= MARK_SIZE) {
      other = (other || marked) - MARK_SIZE;
      const otherStart = marks[other + MARK_START];
      if (
        this.picker.isName(other) &&
        otherStart >= before &&
        text.equal(start - before, otherStart - before, before) &&
        text.equal(end, marks[other + MARK_END], width - before) &&
        text.bytes[otherStart] !== text.bytes[start]
      ) {
        return other;
      }
    }
    return -1;
  }

  private nextName(mark: number): number {
    let next = mark + MARK_SIZE;
    while (next < this.editor.marked && !this.picker.isName(next)) next += MARK_SIZE;
    return next;
  }

  /** How many names in a row, up to `most`, have the same text between them at two places. */
  private namesInStep(first: number, second: number, most: number): number {
    const { marks, marked, text } = this.editor;
    let count = 1;
    for (let one = first, other = second; count < most; count++) {
      const oneEnd = marks[one + MARK_END];
      const otherEnd = marks[other + MARK_END];
      if (text.bytes[oneEnd] !== text.bytes[otherEnd]) break;
      one = this.nextName(one);
      other = this.nextName(other);
      if (one >= marked || other >= marked) break;
      const gap = marks[one + MARK_START] - oneEnd;
      if (gap !== marks[other + MARK_START] - otherEnd || !text.equal(oneEnd, otherEnd, gap)) break;
    }
    return count;
  }
}
