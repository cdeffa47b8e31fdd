import type { Random } from '../../pack/random.ts';
import type { Editor } from './editor.ts';
import type { Picker } from './picker.ts';
import { MARK_END, MARK_SIZE, MARK_START, MARK_VARIABLE } from './render.ts';
import { KIND, type Order, type Variables } from './variables.ts';

const CHANCE_OF_ALL_ALIKE = 0.35;
/** The quote has a mark in every string, and seldom matters. */
const CHANCE_OF_QUOTE = 0.05;

/** Random changes to the forms that a program is written in. */
export class FormMoves {
  constructor(
    private readonly variables: Variables,
    private readonly editor: Editor,
    private readonly picker: Picker,
    private readonly random: Random,
  ) {}

  /** Takes another option of one choice, and sometimes of those like it too. False if there was nothing to change. */
  change(): boolean {
    const { editor, picker, random } = this;
    const { all, values } = this.variables;
    const mark = picker.mark(false);
    if (mark < 0) return false;
    const variable = editor.marks[mark + MARK_VARIABLE];
    if (!picker.seemsWorthTrying(variable)) return false;
    const { count, order, kind } = all[variable];
    if (order) return this.reorder(order, variable - order.places[0]);
    if (kind === KIND.quote && !random.chance(CHANCE_OF_QUOTE)) return false;
    const shift = 1 + random.below(count - 1);
    editor.set(variable, (values[variable] + shift) % count);
    if (random.chance(CHANCE_OF_ALL_ALIKE)) this.changeAlike(mark, shift);
    return true;
  }

  /** Changes every choice of the same kind that is the same, starts alike or ends alike, so that repeats survive. */
  private changeAlike(mark: number, shift: number): void {
    const { editor, random } = this;
    const { marks, marked, parse } = editor;
    const { all, values } = this.variables;
    const { kind, count } = all[marks[mark + MARK_VARIABLE]];
    const length = marks[mark + MARK_END] - marks[mark + MARK_START];
    const whole = length < 3 || random.below(3) === 0;
    const width = whole ? length + random.below(3) : 2 + random.below(2);
    const side = random.chance(0.5) ? MARK_END : MARK_START;
    const back = side === MARK_END ? width : 0;
    if (marks[mark + side] < back) return;
    for (let other = 0; other < marked; other += MARK_SIZE) {
      const variable = marks[other + MARK_VARIABLE];
      if (all[variable].kind !== kind || all[variable].count !== count) continue;
      if (editor.isChanged(variable) || marks[other + side] < back) continue;
      if (whole && marks[other + MARK_END] - marks[other + MARK_START] !== length) continue;
      if (!parse.equal(marks[mark + side] - back, marks[other + side] - back, width)) continue;
      editor.set(variable, (values[variable] + shift) % count);
    }
  }

  /** Slides one expression of a sequence to another place, as far as those that it must follow or precede allow. */
  private reorder({ places, after }: Order, from: number): boolean {
    const { editor, random } = this;
    const { values } = this.variables;
    const moving = values[places[from]];
    const direction = random.chance(0.5) ? 1 : -1;
    let place = from;
    for (let steps = 1 + random.below(random.chance(0.5) ? 2 : Math.min(40, places.length)); steps > 0; steps--) {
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
