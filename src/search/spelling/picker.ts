import type { Random } from '../../base/random.ts';
import { MARK_CHOICE, MARK_SIZE } from '../../text/render.ts';
import type { Editor } from './editor.ts';

const TRIES = 12;
/** A choice whose changes cost n grains is tried with probability PATIENCE / (PATIENCE + n²). */
const PATIENCE = 4;

/** Picks where in the text to make a move, and learns to pass over the places where moves cost dearly. */
export class Picker {
  /** What each choice's changes have lately cost, in grains. */
  private readonly dearness: number[] = [];
  /** The choice that the present move is about, or -1. */
  private subject = -1;

  constructor(
    private readonly editor: Editor,
    private readonly slotCount: number,
    private readonly random: Random,
  ) {}

  isName(mark: number): boolean {
    return this.editor.marks[mark + MARK_CHOICE] < this.slotCount;
  }

  anyMark(): number {
    return this.random.below(this.editor.marked / MARK_SIZE) * MARK_SIZE;
  }

  /** A random mark of a name, or of a choice, or -1 if none turned up. */
  mark(isName: boolean): number {
    for (let tries = this.editor.marked > 0 ? TRIES : 0; tries > 0; tries--) {
      const mark = this.anyMark();
      if (this.isName(mark) === isName) return mark;
    }
    return -1;
  }

  seemsWorthTrying(choice: number): boolean {
    while (this.dearness.length <= choice) this.dearness.push(0);
    const dearness = this.dearness[choice];
    this.subject = choice;
    return dearness < 2 || this.random.below(PATIENCE + dearness * dearness) < PATIENCE;
  }

  startMove(): void {
    this.subject = -1;
  }

  /** Takes note of what the move cost. */
  learn(cost: number): void {
    if (this.subject >= 0) this.dearness[this.subject] = (this.dearness[this.subject] + Math.max(0, cost) + 1) >> 1;
  }
}
