import type { Random } from '../../base/random.ts';
import { type Choices, KIND, type Order } from '../../text/choices.ts';
import { MARK_CHOICE, MARK_END, MARK_SIZE, MARK_START } from '../../text/render.ts';
import type { Editor } from './editor.ts';
import type { Picker } from './picker.ts';

const CHANCE_OF_ALL_ALIKE = 0.35;
/** The quote has a mark in every string, and seldom matters. */
const CHANCE_OF_QUOTE = 0.05;

/** Random changes to the forms that a program is written in. */
export class FormMoves {
  constructor(
    private readonly choices: Choices,
    private readonly editor: Editor,
    private readonly picker: Picker,
    private readonly random: Random,
  ) {}

  /** Takes another option of one choice, and sometimes of those like it too. False if there was nothing to change. */
  change(): boolean {
    const { editor, picker, random } = this;
    const { all, values } = this.choices;
    const mark = picker.mark(false);
    if (mark < 0) return false;
    const choice = editor.marks[mark + MARK_CHOICE];
    if (!picker.seemsWorthTrying(choice)) return false;
    const { count, order, kind } = all[choice];
    if (order) return this.reorder(order, choice - order.places[0]);
    if (kind === KIND.quote && !random.chance(CHANCE_OF_QUOTE)) return false;
    const shift = 1 + random.below(count - 1);
    editor.set(choice, (values[choice] + shift) % count);
    if (random.chance(CHANCE_OF_ALL_ALIKE)) this.changeAlike(mark, shift);
    return true;
  }

  /** Changes every choice of the same kind that is the same, starts alike or ends alike, so that repeats survive. */
  private changeAlike(mark: number, shift: number): void {
    const { editor, random } = this;
    const { marks, marked, text } = editor;
    const { all, values } = this.choices;
    const { kind, count } = all[marks[mark + MARK_CHOICE]];
    const length = marks[mark + MARK_END] - marks[mark + MARK_START];
    const whole = length < 3 || random.below(3) === 0;
    const width = whole ? length + random.below(3) : 2 + random.below(2);
    const side = random.chance(0.5) ? MARK_END : MARK_START;
    const back = side === MARK_END ? width : 0;
    if (marks[mark + side] < back) return;
    for (let other = 0; other < marked; other += MARK_SIZE) {
      const choice = marks[other + MARK_CHOICE];
      if (all[choice].kind !== kind || all[choice].count !== count) continue;
      if (editor.isChanged(choice) || marks[other + side] < back) continue;
      if (whole && marks[other + MARK_END] - marks[other + MARK_START] !== length) continue;
      if (!text.equal(marks[mark + side] - back, marks[other + side] - back, width)) continue;
      editor.set(choice, (values[choice] + shift) % count);
    }
  }

  /** Slides one expression of a sequence to another place, as far as those that it must follow or precede allow. */
  private reorder({ places, after }: Order, from: number): boolean {
    const { editor, random } = this;
    const { values } = this.choices;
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
