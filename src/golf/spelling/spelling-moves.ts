import type { Parse } from '../../pack/parse.ts';
import type { Random } from '../../pack/random.ts';
import type { Slot } from './draft.ts';
import type { Editor } from './editor.ts';
import { indexOfName, LETTERS } from './name-table.ts';
import type { Layout } from './print.ts';
import { MARK_END, MARK_SIZE, MARK_START, MARK_VARIABLE } from './render.ts';
import type { Order, Variables } from './variables.ts';
import { P } from './tuning.ts';

/** Random changes to a spelling's variables. Each gives false if it found nothing to change. */
export class SpellingMoves {
  private readonly variables: Variables;
  private readonly values: number[];
  private readonly slots: readonly Slot[];
  private readonly forbidden: Set<number | undefined>[];
  private readonly chain: Int32Array;
  /** How many bytes each variable's changes have lately cost. Dear ones are tried less. */
  private readonly dearness: number[] = [];
  /** The variable that the present move is about, or -1. */
  private subject = -1;

  constructor(
    layout: Layout,
    private readonly editor: Editor,
    private readonly parse: Parse,
    private readonly random: Random,
  ) {
    this.variables = layout.variables;
    this.values = layout.variables.values;
    this.slots = layout.draft.slots;
    this.forbidden = this.slots.map((slot) => new Set(slot.forbidden.map(indexOfName)));
    this.chain = new Int32Array(this.slots.length);
  }

  /** Takes note of what the last move cost. */
  learn(cost: number): void {
    if (this.subject >= 0) this.dearness[this.subject] = (this.dearness[this.subject] + Math.max(0, cost) + P.round) >> 1;
  }

  private seemsWorthTrying(variable: number): boolean {
    while (this.dearness.length <= variable) this.dearness.push(0);
    this.subject = variable;
    const dearness = this.dearness[variable];
    return dearness < 2 || this.random.below(P.patience + dearness * dearness) < P.patience;
  }

  /** Takes another option of one choice, and sometimes of those like it too. */
  changeForm(): boolean {
    const { editor, random, values } = this;
    const mark = this.randomMark(false);
    if (mark < 0) return false;
    const variable = editor.marks[mark + MARK_VARIABLE];
    const { count, order, kind } = this.variables.all[variable];
    if (!this.seemsWorthTrying(variable)) return false;
    if (order) return this.reorder(order, variable - order.places[0]);
    // The quote has a mark in every string, and seldom matters.
    if (kind === 'Q' && !random.chance(0.05)) return false;
    const shift = 1 + random.below(count - 1);
    editor.set(variable, (values[variable] + shift) % count);
    if (random.chance(P.link)) this.changeAlike(mark, shift);
    return true;
  }

  /** Gives one slot another name, most often the one that stands in a similar place elsewhere. */
  renameSlot(): boolean {
    const { editor, random, values, slots } = this;
    if (slots.length === 0) return false;
    const mark = this.randomMark(true);
    if (mark < 0) return false;
    // Picking by mark alone would favour the busiest slots, which are the slowest to rename and the least likely to gain.
    const directed = random.chance(P.directed);
    const slot = directed ? editor.marks[mark + MARK_VARIABLE] : random.below(slots.length);
    if (!this.seemsWorthTrying(slot)) return false;
    if (!directed) return this.exchange(slot, values[random.below(slots.length)]);
    const twin = this.similarName(mark);
    return twin >= 0 && this.exchange(slot, values[editor.marks[twin + MARK_VARIABLE]]);
  }

  /** Swaps a name with any letter throughout, which changes which characters are free and little else. */
  moveName(): boolean {
    const { editor, random, values, slots } = this;
    if (slots.length === 0) return false;
    const slot = random.below(slots.length);
    const one = values[slot];
    const other = random.below(LETTERS.length);
    this.subject = -1;
    if (this.parse.counts[LETTERS.charCodeAt(other)] === 0 && !random.chance(P.fresh)) return false;
    if (one === other || random.chance(P.single)) return this.exchange(slot, other);
    for (let index = 0; index < slots.length; index++) {
      if (values[index] !== one && values[index] !== other) continue;
      if (!this.swapName(index, one + other)) return false;
    }
    return editor.isChanged(slot);
  }

  private swapName(slot: number, sumOfNames: number): boolean {
    const name = sumOfNames - this.values[slot];
    this.editor.set(slot, name);
    return !this.forbidden[slot].has(name);
  }

  /** Renames a slot. Any that conflict with it under the new name take its old one, and so on along the chain. */
  private exchange(first: number, name: number): boolean {
    const { values, chain, slots, editor } = this;
    const sum = values[first] + name;
    if (values[first] === name || !this.swapName(first, sum)) return false;
    chain[0] = first;
    for (let index = 0, length = 1; index < length; index++) {
      const { conflicts } = slots[chain[index]];
      const taken = values[chain[index]];
      for (let next = 0; next < conflicts.length; next++) {
        const other = conflicts[next];
        if (values[other] !== taken || editor.isChanged(other)) continue;
        if (!this.swapName(other, sum)) return false;
        chain[length++] = other;
      }
    }
    return true;
  }

  private randomMark(isName: boolean): number {
    const { marks, marked } = this.editor;
    for (let tries = marked > 0 ? 12 : 0; tries > 0; tries--) {
      const mark = this.random.below(marked / MARK_SIZE) * MARK_SIZE;
      if (marks[mark + MARK_VARIABLE] < this.slots.length === isName) return mark;
    }
    return -1;
  }

  /** A mark of another name with the same text on either side, or -1. */
  private similarName(mark: number): number {
    const { marks, marked } = this.editor;
    const { bytes } = this.parse;
    const start = marks[mark + MARK_START];
    const end = marks[mark + MARK_END];
    const width = 1 + this.random.below(P.width);
    const before = Math.min(start, this.random.below(width + 1));
    let other = this.random.below(marked / MARK_SIZE) * MARK_SIZE;
    for (let left = marked; left > 0; left -= MARK_SIZE) {
      other = other === 0 ? marked - MARK_SIZE : other - MARK_SIZE;
      if (marks[other + MARK_VARIABLE] >= this.slots.length) continue;
      const otherStart = marks[other + MARK_START];
      if (
        otherStart >= before &&
        this.parse.equal(start - before, otherStart - before, before) &&
        this.parse.equal(end, marks[other + MARK_END], width - before) &&
        bytes[otherStart] !== bytes[start]
      ) {
        return other;
      }
    }
    return -1;
  }

  /** Changes every choice of the same kind that starts alike, ends alike, or is the same. */
  private changeAlike(mark: number, shift: number): void {
    const { editor, random, values, parse } = this;
    const { marks, marked } = editor;
    const { all } = this.variables;
    const { kind, count } = all[marks[mark + MARK_VARIABLE]];
    const start = marks[mark + MARK_START];
    const length = marks[mark + MARK_END] - start;
    const mode = length < 3 ? 0 : random.below(3);
    const width = mode === 0 ? length + random.below(3) : 2 + random.below(2);
    const side = mode === 2 || (mode === 0 && random.chance(0.5)) ? MARK_END : MARK_START;
    const back = side === MARK_END ? width : 0;
    if (marks[mark + side] < back) return;
    for (let other = 0; other < marked; other += MARK_SIZE) {
      const variable = marks[other + MARK_VARIABLE];
      if (variable < this.slots.length || all[variable].kind !== kind || all[variable].count !== count) continue;
      if (editor.isChanged(variable) || marks[other + side] < back) continue;
      if (mode === 0 && marks[other + MARK_END] - marks[other + MARK_START] !== length) continue;
      if (parse.equal(marks[mark + side] - back, marks[other + side] - back, width)) editor.set(variable, (values[variable] + shift) % count);
    }
  }

  /** Slides one expression of a sequence to another place, as far as those that it must follow or precede allow. */
  private reorder({ places, after }: Order, from: number): boolean {
    const { editor, random, values } = this;
    const moving = values[places[from]];
    const direction = random.chance(0.5) ? 1 : -1;
    let place = from;
    for (let steps = 1 + random.below(random.chance(0.5) ? 2 : places.length); steps > 0; steps--) {
      if (place + direction < 0 || place + direction === places.length) break;
      const passed = values[places[place + direction]];
      if (direction > 0 ? after[passed].includes(moving) : after[moving].includes(passed)) break;
      editor.set(places[place], passed);
      place += direction;
    }
    if (place !== from) editor.set(places[place], moving);
    return place !== from;
  }
}
