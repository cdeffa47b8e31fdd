import { type Parse, RULE_IDS } from '../../pack/parse.ts';
import type { Layout } from './print.ts';
import {
  grown,
  MARGIN,
  MARK_DEPTH,
  MARK_END,
  MARK_PIECE,
  MARK_SIZE,
  MARK_START,
  MARK_VARIABLE,
  mayRunTogether,
  type Renderer,
  SPACE,
} from './render.ts';

/** One stretch of the text to replace, and where its replacement lies in the renderer. */
class Edit {
  start = 0;
  end = 0;
  from = 0;
  to = 0;
  /** Where the replacement starts once every edit is made. */
  newStart = 0;
  /** The mark that was rendered again, where that rendering starts, and the marks that it made. */
  mark = 0;
  renderedAt = 0;
  firstMark = 0;
  lastMark = 0;
}

/** Keeps a parse in step with a layout as variables change, by rendering only the pieces that they decide. */
export class Editor {
  /** Where each choice and name stands in the committed text. */
  marks = new Int32Array(0);
  marked = 0;
  readonly edits: Edit[] = [];
  editCount = 0;
  /** Where this step's move expects a new repeat, or -1. */
  focus = -1;

  private readonly renderer: Renderer;
  private readonly values: number[];
  /** The variables changed in this step, each followed by its old value. */
  private readonly undo: number[] = [];
  private undoCount = 0;
  private changedIn = new Int32Array(1024);
  private step = 1;
  private renderedAll = false;
  /** For each rule, how many of its matches the edits cut through, and where the first of them will then lie. */
  private readonly broken = new Int32Array(RULE_IDS);
  private readonly brokenStart = new Int32Array(RULE_IDS);
  private readonly brokenEnd = new Int32Array(RULE_IDS);
  private readonly lastBrokenAt = new Int32Array(RULE_IDS);
  private readonly brokenRules = new Uint8Array(RULE_IDS);

  constructor(
    private readonly layout: Layout,
    readonly parse: Parse,
  ) {
    this.renderer = layout.renderer;
    this.values = layout.variables.values;
    layout.render();
    this.takeAllMarks();
  }

  set(variable: number, value: number): void {
    if (variable >= this.changedIn.length) this.changedIn = grown(this.changedIn, new Int32Array(2 * variable));
    if (this.changedIn[variable] !== this.step) {
      this.changedIn[variable] = this.step;
      this.undo[this.undoCount++] = variable;
      this.undo[this.undoCount++] = this.values[variable];
    }
    this.values[variable] = value;
  }

  isChanged(variable: number): boolean {
    return variable < this.changedIn.length && this.changedIn[variable] === this.step;
  }

  /** Works out the edits that the changed variables make, and gives how much longer they make the text. */
  plan(): number {
    const { variables } = this.layout;
    let local = true;
    for (let index = 0; index < this.undoCount; index += 2) {
      if (this.undo[index] < variables.slotCount && variables.inShorthand.has(this.undo[index])) local = false;
    }
    this.renderedAll = !local || !this.renderChangedMarks();
    if (this.renderedAll) this.renderEverything();

    const { bytes } = this.parse;
    const rendered = this.renderer.bytes;
    let growth = 0;
    for (let index = 0; index < this.editCount; index++) {
      const edit = this.edits[index];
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

  /** Makes the planned edits. With `follow`, a rule that they leave useless becomes whatever its matches became. */
  apply(follow: boolean): boolean {
    const { parse, edits } = this;
    const brokenCount = follow ? this.findBrokenRules() : 0;
    let fits = true;
    for (let index = this.editCount - 1; index >= 0 && fits; index--) {
      const { start, end, from, to } = edits[index];
      if (start < end || from < to) fits = parse.splice(start, end, this.renderer.bytes, from, to);
    }
    let replaced = 0;
    for (let index = 0; index < brokenCount; index++) {
      const rule = this.brokenRules[index];
      if (fits && parse.matches[rule] < 2) {
        parse.removeRule(rule);
        if (this.broken[rule] > 1) this.brokenRules[replaced++] = rule;
      }
      this.broken[rule] = 0;
    }
    for (let index = 0; index < replaced; index++) {
      const start = this.brokenStart[this.brokenRules[index]];
      const rule = parse.addRule(start, this.brokenEnd[this.brokenRules[index]] - start);
      if (rule !== 0 && parse.matches[rule] < 2) parse.removeRule(rule);
    }
    return fits;
  }

  commit(): void {
    if (this.undoCount > 0 && this.renderedAll) this.takeAllMarks();
    else for (let index = this.editCount - 1; index >= 0; index--) this.takeMarks(this.edits[index]);
    this.parse.commit();
    this.finishStep();
  }

  rollBack(): void {
    for (let index = 0; index < this.undoCount; index += 2) this.values[this.undo[index]] = this.undo[index + 1];
    this.parse.rollBack();
    this.finishStep();
  }

  private finishStep(): void {
    this.undoCount = this.editCount = 0;
    this.focus = -1;
    this.step = (this.step % 0x3fffffff) + 1;
  }

  private newEdit(start: number, end: number, from: number): Edit {
    if (this.editCount === this.edits.length) this.edits.push(new Edit());
    const edit = this.edits[this.editCount++];
    edit.start = start;
    edit.end = end;
    edit.from = edit.renderedAt = from;
    edit.to = this.renderer.length;
    return edit;
  }

  /** False if a space after one of the pieces might have to come or go. */
  private renderChangedMarks(): boolean {
    const { marks, marked, renderer, changedIn, step } = this;
    const { bytes } = this.parse;
    renderer.reset();
    let lastEnd = -MARGIN;
    for (let mark = 0; mark < marked; mark += MARK_SIZE) {
      if (changedIn[marks[mark + MARK_VARIABLE]] !== step) continue;
      const start = marks[mark + MARK_START];
      const end = marks[mark + MARK_END];
      for (let at = Math.max(lastEnd, start - MARGIN); at < start; at++) renderer.append(at < 0 ? SPACE : bytes[at]);
      const from = renderer.length;
      const firstMark = renderer.marked;
      renderer.render(renderer.pieces[marks[mark + MARK_PIECE]], marks[mark + MARK_DEPTH], -1);
      const last = renderer.bytes[renderer.length - 1];
      const isName = marks[mark + MARK_VARIABLE] < this.layout.variables.slotCount;
      if (!isName && last !== bytes[end - 1] && (bytes[end] === SPACE || mayRunTogether(last, bytes[end])))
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
    const { bytes, textLength } = this.parse;
    this.editCount = 0;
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

  private takeMarks({ mark, firstMark, lastMark, renderedAt }: Edit): void {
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
      marks[to + MARK_VARIABLE] = source[from + MARK_VARIABLE];
      marks[to + MARK_START] = source[from + MARK_START] + offset;
      marks[to + MARK_END] = source[from + MARK_END] + offset;
      marks[to + MARK_DEPTH] = source[from + MARK_DEPTH];
    }
  }

  private findBrokenRules(): number {
    const { longestAt, lengths, shorter } = this.parse;
    const { broken, lastBrokenAt } = this;
    let count = 0;
    for (let index = 0; index < this.editCount; index++) {
      const { start, end, from, to } = this.edits[index];
      if (start === end && from === to) continue;
      for (let at = this.parse.earliestAcross(start); at < end; at++) {
        for (let rule = longestAt[at]; rule !== 0 && at + lengths[rule] > start; rule = shorter[rule]) {
          if (broken[rule] === 0) {
            this.brokenRules[count++] = rule;
            this.brokenStart[rule] = this.moved(at, index, false);
            this.brokenEnd[rule] = this.moved(at + lengths[rule], index, true);
          } else if (at <= lastBrokenAt[rule]) continue;
          broken[rule]++;
          lastBrokenAt[rule] = at;
        }
      }
    }
    return count;
  }

  /** Where a position will be after the edits, given that it lies past every edit before `firstEdit`. */
  private moved(position: number, firstEdit: number, isEnd: boolean): number {
    let index = firstEdit;
    while (index + 1 < this.editCount && this.edits[index + 1].start < position) index++;
    const { start, end, from, to, newStart } = this.edits[index];
    if (position <= start || end - start === to - from) return newStart + position - start;
    if (position < end && !isEnd) return newStart;
    return newStart + to - from + Math.max(0, position - end);
  }
}
