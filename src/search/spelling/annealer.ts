import { Random } from '../../base/random.ts';
import type { Compression, Compressor } from '../../compress/compressor.ts';
import { KIND } from '../../text/choices.ts';
import { Layout } from '../../text/layout.ts';
import { Editor } from './editor.ts';
import { FormMoves } from './form-moves.ts';
import { NameMoves } from './name-moves.ts';
import { Picker } from './picker.ts';

// Of every 76 changes to the spelling, those below each bound make that kind of move, and the rest change a letter.
// The result hardly changes when any share is halved or doubled.
const FORM = 34;
const RENAME = 69;
const ALIGN = 73;
const ALL_MOVES = 76;

/** An edit that lengthens the text by more than the step can afford seldom pays, and is seldom scored. */
const CHANCE_OF_LONG_EDIT = 0.3;

/** One run of annealing: its present state, and the best that it has passed through. */
export class Annealer {
  private readonly editor: Editor;
  private readonly picker: Picker;
  private readonly forms: FormMoves;
  private readonly names: NameMoves;
  private size: number;
  private bestSize: number;
  private bestValues: number[];

  constructor(
    private readonly layout: Layout,
    private readonly compressor: Compressor,
    private readonly compression: Compression,
    private readonly random: Random,
  ) {
    const { choices, draft } = layout;
    this.editor = new Editor(layout);
    this.picker = new Picker(this.editor, choices.slotCount, random);
    this.forms = new FormMoves(choices, this.editor, this.picker, random);
    this.names = new NameMoves(draft.slots, choices.values, this.editor, this.picker, random);
    this.size = this.bestSize = compression.size();
    this.bestValues = choices.values.slice();
  }

  /** `heat` is the chance of taking a step that costs one grain. */
  run(steps: number, heat: number): void {
    const { editor, compression, random } = this;
    const { grain } = this.compressor;
    for (let step = 0; step < steps; step++) {
      const limit = this.size + grain * random.tolerance(heat);
      if (!this.move(limit) || compression.size() > limit) {
        editor.rollBack();
        compression.rollBack();
        continue;
      }
      editor.commit();
      compression.commit();
      this.size = compression.size();
      if (this.size < this.bestSize) {
        this.bestSize = this.size;
        compression.keep();
        this.bestValues = this.layout.choices.values.slice();
      }
    }
  }

  /** Leaves the layout and the compression at their best. The annealing cannot run on from there. */
  finish(): void {
    const { values, all } = this.layout.choices;
    // A choice made since then was not part of that text.
    values.forEach((_, index) => (values[index] = this.bestValues[index] ?? all[index].initial));
    this.compression.restore();
    this.shorten();
    this.compression.finish();
  }

  /** Undoes the long forms that cost nothing but gain nothing, which would mislead a later search from this one. */
  private shorten(): void {
    const { layout, compression } = this;
    const { all, slotCount, values } = layout.choices;
    const editor = new Editor(layout);
    for (let choice = slotCount; choice < all.length; choice++) {
      if (values[choice] === 0 || all[choice].order) continue;
      const size = compression.size();
      editor.set(choice, 0);
      // A hint goes back to what its author wrote unless the pick saves something.
      const isWorthUndoing = editor.plan() < 0 || all[choice].kind === KIND.expression;
      const isUndone = isWorthUndoing && compression.edit(editor, Infinity) && compression.size() <= size;
      for (const part of [editor, compression]) {
        if (isUndone) part.commit();
        else part.rollBack();
      }
    }
  }

  private move(limit: number): boolean {
    const { editor, compression, random } = this;
    const { ownMoves, grain } = this.compressor;
    const kind = random.below(100) - ownMoves;
    if (kind < 0) {
      compression.move(limit);
      return true;
    }
    this.picker.startMove();
    if (!this.changeSpelling((kind * ALL_MOVES) / (100 - ownMoves))) return false;
    const growth = editor.plan();
    if (growth > limit - this.size + 1 && !random.chance(CHANCE_OF_LONG_EDIT)) return false;
    if (!compression.edit(editor, limit)) return false;
    this.picker.learn((compression.size() - this.size) / grain);
    return true;
  }

  private changeSpelling(kind: number): boolean {
    if (kind < FORM) return this.forms.change();
    if (kind < RENAME) return this.names.rename();
    return kind < ALIGN ? this.names.align() : this.names.changeLetter();
  }
}
