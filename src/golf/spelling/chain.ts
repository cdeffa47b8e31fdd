import { DictionaryMoves } from '../../pack/dictionary-moves.ts';
import type { Parse } from '../../pack/parse.ts';
import type { Random } from '../../pack/random.ts';
import type { Sizer } from '../../pack/sizer.ts';
import { Editor } from './editor.ts';
import { FormMoves } from './form-moves.ts';
import { NameMoves } from './name-moves.ts';
import { Picker } from './picker.ts';
import type { Layout } from './print.ts';
import { KIND } from './variables.ts';

// Of every 100 steps, those below each bound make that kind of move, and the rest change a letter.
// The result hardly changes when any share is halved or doubled.
const DICTIONARY = 24;
const FORM = 58;
const RENAME = 93;
const ALIGN = 97;
/** An edit that lengthens the text by more than the step can afford seldom pays, and is seldom parsed. */
const CHANCE_OF_LONG_EDIT = 0.3;
/** How far over its limit an edit may be for a new rule to be tried on it. */
const HOPEFUL_EXCESS = 4;
const HOPEFUL_EXCESS_WHEN_ALIGNED = 9;

/** One run of annealing: its present state, and the best that it has passed through. */
export class Chain {
  private readonly editor: Editor;
  private readonly picker: Picker;
  private readonly dictionary: DictionaryMoves;
  private readonly forms: FormMoves;
  private readonly names: NameMoves;
  private size: number;
  private bestSize: number;
  private readonly bestParse: Uint8Array;
  private bestValues: number[];

  constructor(
    private readonly layout: Layout,
    private readonly parse: Parse,
    private readonly sizer: Sizer,
    private readonly random: Random,
  ) {
    const { variables, draft } = layout;
    this.editor = new Editor(layout, parse);
    this.picker = new Picker(this.editor, variables.slotCount, random);
    this.dictionary = new DictionaryMoves(parse, sizer, random);
    this.forms = new FormMoves(variables, this.editor, this.picker, random);
    this.names = new NameMoves(draft.slots, variables.values, this.editor, this.picker, random);
    this.size = this.bestSize = sizer.size();
    this.bestParse = parse.snapshot();
    this.bestValues = variables.values.slice();
  }

  /** `heat` is the chance of taking a step that costs one byte. */
  run(steps: number, heat: number): void {
    const { editor, sizer, random } = this;
    for (let step = 0; step < steps; step++) {
      const limit = this.size + random.tolerance(heat);
      if (!this.move(limit) || sizer.size() > limit) {
        editor.rollBack();
        continue;
      }
      editor.commit();
      this.size = sizer.size();
      if (this.size < this.bestSize) {
        this.bestSize = this.size;
        this.parse.snapshot(this.bestParse);
        this.bestValues = this.layout.variables.values.slice();
      }
    }
  }

  /** Leaves the layout and the parse at their best. The chain cannot run on from there. */
  finish(): void {
    const { values, all } = this.layout.variables;
    // A variable made since then was not part of that text.
    values.forEach((_, index) => (values[index] = this.bestValues[index] ?? all[index].initial));
    this.parse.restore(this.bestParse);
    this.parse.commit();
    this.shorten();
  }

  /** Undoes the long forms that cost nothing but gain nothing, which would mislead a later search from this one. */
  private shorten(): void {
    const { layout, sizer } = this;
    const { all, slotCount, values } = layout.variables;
    const editor = new Editor(layout, this.parse);
    for (let variable = slotCount; variable < all.length; variable++) {
      if (values[variable] === 0 || all[variable].order) continue;
      const size = sizer.size();
      editor.set(variable, 0);
      // A hint goes back to what its author wrote unless the pick saves something.
      const isWorthUndoing = editor.plan() < 0 || all[variable].kind === KIND.expression;
      if (isWorthUndoing && editor.apply(true) && sizer.size() <= size) editor.commit();
      else editor.rollBack();
    }
  }

  private move(limit: number): boolean {
    const { editor, random, sizer } = this;
    const kind = random.below(100);
    if (kind < DICTIONARY) {
      this.dictionary.move(limit);
      return true;
    }
    this.picker.startMove();
    if (!this.changeSpelling(kind)) return false;
    const growth = editor.plan();
    if (growth > limit - this.size + 1 && !random.chance(CHANCE_OF_LONG_EDIT)) return false;
    if (!editor.apply(random.chance(editor.editCount > 1 ? 0.9 : 0.6))) return false;
    this.tryNewRule(sizer.size() - limit, limit);
    this.picker.learn(sizer.size() - this.size);
    return true;
  }

  private changeSpelling(kind: number): boolean {
    if (kind < FORM) return this.forms.change();
    if (kind < RENAME) return this.names.rename();
    return kind < ALIGN ? this.names.align() : this.names.changeLetter();
  }

  /** An edit that loses by itself may have made a new repeat. */
  private tryNewRule(excess: number, limit: number): void {
    const { editor, random } = this;
    if (excess <= 0 || editor.editCount === 0) return;
    if (editor.focus >= 0) {
      if (excess <= HOPEFUL_EXCESS_WHEN_ALIGNED) this.dictionary.addAround(editor.focus - random.below(3), limit);
    } else if (excess <= HOPEFUL_EXCESS && random.chance(0.7)) {
      const { newStart, from, to } = editor.edits[random.below(editor.editCount)];
      const edge = random.chance(0.5) ? newStart : newStart + to - from - 1;
      this.dictionary.addAround(edge - random.below(2), limit);
    }
  }
}
