import { grown } from '../../base/bytes.ts';
import type { Edit, Edits } from '../../compress/compressor.ts';
import type { Layout } from '../../text/layout.ts';
import {
  MARGIN,
  MARK_CHOICE,
  MARK_DEPTH,
  MARK_END,
  MARK_PIECE,
  MARK_SIZE,
  MARK_START,
  type Renderer,
  SPACE,
} from '../../text/render.ts';
import { CommittedText } from './committed-text.ts';

/** An edit whose replacement lies in the renderer. */
class RenderedEdit implements Edit {
  start = 0;
  end = 0;
  from = 0;
  to = 0;
  newStart = 0;
  /** The mark that was rendered again, where that rendering starts, and the marks that it made. */
  mark = 0;
  renderedAt = 0;
  firstMark = 0;
  lastMark = 0;
}

/** Turns changed choices into edits of the text, by rendering only the pieces that they decide. */
export class Editor implements Edits {
  readonly text: CommittedText;
  /** Where each choice and name stands in the committed text. */
  marks = new Int32Array(0);
  marked = 0;
  readonly list: RenderedEdit[] = [];
  count = 0;
  focus = -1;

  private readonly renderer: Renderer;
  private readonly values: number[];
  /** The choices changed in this step, each followed by its old value. */
  private readonly undo: number[] = [];
  private undoCount = 0;
  private changedIn = new Int32Array(1024);
  private step = 1;
  private renderedAll = false;
  constructor(private readonly layout: Layout) {
    this.renderer = layout.renderer;
    this.values = layout.choices.values;
    this.text = new CommittedText(layout.render());
    this.takeAllMarks();
  }

  get source(): Uint8Array {
    return this.renderer.bytes;
  }

  set(choice: number, value: number): void {
    if (choice >= this.changedIn.length) this.changedIn = grown(this.changedIn, new Int32Array(2 * choice));
    if (this.changedIn[choice] !== this.step) {
      this.changedIn[choice] = this.step;
      this.undo[this.undoCount++] = choice;
      this.undo[this.undoCount++] = this.values[choice];
    }
    this.values[choice] = value;
  }

  isChanged(choice: number): boolean {
    return choice < this.changedIn.length && this.changedIn[choice] === this.step;
  }

  /** Works out the edits that the changed choices make, and gives how much longer they make the text. */
  plan(): number {
    const { choices } = this.layout;
    let local = true;
    for (let index = 0; index < this.undoCount; index += 2) {
      if (this.undo[index] < choices.slotCount && choices.inShorthand.has(this.undo[index])) local = false;
    }
    this.renderedAll = !local || !this.renderChangedMarks();
    if (this.renderedAll) this.renderEverything();

    const { bytes } = this.text;
    const rendered = this.renderer.bytes;
    let growth = 0;
    for (let index = 0; index < this.count; index++) {
      const edit = this.list[index];
      let { start, end, from, to } = edit;
      for (; start < end && from < to && bytes[start] === rendered[from]; from++) start++;
      for (; start < end && from < to && bytes[end - 1] === rendered[to - 1]; to--) end--;
      edit.start = start;
      edit.end = end;
      edit.from = from;
      edit.to = to;
      edit.newStart = start + growth;
      growth += to - from - (end - start);
    }
    return growth;
  }

  commit(): void {
    if (this.undoCount > 0 && this.renderedAll) this.takeAllMarks();
    else for (let index = this.count - 1; index >= 0; index--) this.takeMarks(this.list[index]);
    this.text.apply(this);
    this.finishStep();
  }

  rollBack(): void {
    for (let index = 0; index < this.undoCount; index += 2) this.values[this.undo[index]] = this.undo[index + 1];
    this.finishStep();
  }

  private finishStep(): void {
    this.undoCount = this.count = 0;
    this.focus = -1;
    this.step = (this.step % 0x3fffffff) + 1;
  }

  private newEdit(start: number, end: number, from: number): RenderedEdit {
    if (this.count === this.list.length) this.list.push(new RenderedEdit());
    const edit = this.list[this.count++];
    edit.start = start;
    edit.end = end;
    edit.from = edit.renderedAt = from;
    edit.to = this.renderer.length;
    return edit;
  }

  /** False if a space after one of the pieces might have to come or go. */
  private renderChangedMarks(): boolean {
    const { marks, marked, renderer, changedIn, step } = this;
    const { bytes } = this.text;
    renderer.reset();
    let lastEnd = -MARGIN;
    for (let mark = 0; mark < marked; mark += MARK_SIZE) {
      if (changedIn[marks[mark + MARK_CHOICE]] !== step) continue;
      const start = marks[mark + MARK_START];
      const end = marks[mark + MARK_END];
      for (let at = Math.max(lastEnd, start - MARGIN); at < start; at++) renderer.append(at < 0 ? SPACE : bytes[at]);
      const from = renderer.length;
      const firstMark = renderer.marked;
      renderer.render(renderer.pieces[marks[mark + MARK_PIECE]], marks[mark + MARK_DEPTH], -1);
      const last = renderer.bytes[renderer.length - 1];
      const isName = marks[mark + MARK_CHOICE] < this.layout.choices.slotCount;
      if (
        !isName &&
        last !== bytes[end - 1] &&
        (bytes[end] === SPACE || renderer.spacing.mayRunTogether(last, bytes[end]))
      )
        return false;
      const edit = this.newEdit(start, end, from);
      edit.mark = mark;
      edit.firstMark = firstMark;
      edit.lastMark = renderer.marked;
      lastEnd = end;
      mark = this.afterInnerMarks(mark) - MARK_SIZE;
    }
    return true;
  }

  /** Renders the whole program. If its length is the same, each stretch that differs is an edit of its own. */
  private renderEverything(): void {
    const rendered = this.layout.render();
    const { bytes, length: textLength } = this.text;
    this.count = 0;
    if (rendered.length !== textLength) return void this.newEdit(0, textLength, MARGIN);
    for (let at = 0; at < textLength; at++) {
      const start = at;
      while (at < textLength && rendered[at] !== bytes[at]) at++;
      if (at > start) this.newEdit(start, at, start + MARGIN).to = at + MARGIN;
    }
  }

  private afterInnerMarks(outer: number): number {
    const { marks } = this;
    let mark = outer + MARK_SIZE;
    while (mark < this.marked && marks[mark + MARK_DEPTH] > marks[outer + MARK_DEPTH]) mark += MARK_SIZE;
    return mark;
  }

  private takeAllMarks(): void {
    this.marked = this.renderer.marked;
    this.copyMarks(0, this.marked, 0, -MARGIN);
  }

  private takeMarks({ mark, firstMark, lastMark, renderedAt }: RenderedEdit): void {
    const start = this.marks[mark + MARK_START];
    const growth = this.renderer.marks[firstMark + MARK_END] - renderedAt - (this.marks[mark + MARK_END] - start);
    const oldAfter = this.afterInnerMarks(mark);
    const newAfter = mark + lastMark - firstMark;
    if (newAfter !== oldAfter) {
      const oldMarked = this.marked;
      this.marked += newAfter - oldAfter;
      this.reserveMarks();
      this.marks.copyWithin(newAfter, oldAfter, oldMarked);
    }
    this.copyMarks(firstMark, lastMark, mark, start - renderedAt);
    if (growth === 0) return;
    const { marks, marked } = this;
    for (let later = newAfter; later < marked; later += MARK_SIZE) {
      marks[later + MARK_START] += growth;
      marks[later + MARK_END] += growth;
    }
    for (let outer = mark, depth = marks[mark + MARK_DEPTH]; depth > 0; outer -= MARK_SIZE) {
      if (marks[outer + MARK_DEPTH] >= depth) continue;
      marks[outer + MARK_END] += growth;
      depth--;
    }
  }

  private reserveMarks(): void {
    if (this.marked > this.marks.length) this.marks = grown(this.marks, new Int32Array(2 * this.marked));
    const { length } = this.values;
    if (length > this.changedIn.length) this.changedIn = grown(this.changedIn, new Int32Array(2 * length));
  }

  private copyMarks(first: number, last: number, target: number, offset: number): void {
    this.reserveMarks();
    const { marks } = this;
    const source = this.renderer.marks;
    for (let from = first, to = target; from < last; from += MARK_SIZE, to += MARK_SIZE) {
      marks[to + MARK_PIECE] = source[from + MARK_PIECE];
      marks[to + MARK_CHOICE] = source[from + MARK_CHOICE];
      marks[to + MARK_START] = source[from + MARK_START] + offset;
      marks[to + MARK_END] = source[from + MARK_END] + offset;
      marks[to + MARK_DEPTH] = source[from + MARK_DEPTH];
    }
  }
}
