import type { Repeat } from './repeats.ts';

export interface GreedyRule {
  readonly start: number;
  readonly length: number;
  readonly gain: number;
}

/**
 * The uses of the rules taken so far, as nested spans of the text. One use of each rule stands for its definition and
 * stays open to later rules; the others are closed.
 */
class Spans {
  /** For each boundary between bytes, the innermost span around it. Span 0 is the whole text. */
  private readonly around: Int32Array;
  private readonly starts = [-1];
  private readonly ends: number[];
  private readonly open = [true];
  /** Set by `symbols`: how far an occurrence that crosses a span must shrink at each end. */
  cutStart = 0;
  cutEnd = 0;

  constructor(length: number) {
    this.around = new Int32Array(length + 1);
    this.ends = [length + 1];
  }

  /** How many symbols a token would replace here, or 0 where none can stand. */
  symbols(start: number, end: number): number {
    const { around } = this;
    this.cutStart = end > this.ends[around[start]] ? this.ends[around[start]] - start : 0;
    this.cutEnd = start < this.starts[around[end]] ? end - this.starts[around[end]] : 0;
    if (this.cutStart > 0 || this.cutEnd > 0) return 0;
    const parent = this.parent(start, end);
    if (!this.open[parent] || (start === this.starts[parent] && end === this.ends[parent])) return 0;
    let count = 1;
    for (let at = start + 1; at < end; at++) if (around[at] === parent) count++;
    return count;
  }

  add(start: number, end: number, open: boolean): void {
    const parent = this.parent(start, end);
    for (let at = start + 1; at < end; at++) if (this.around[at] === parent) this.around[at] = this.starts.length;
    this.starts.push(start);
    this.ends.push(end);
    this.open.push(open);
  }

  private parent(start: number, end: number): number {
    const left = this.around[start];
    const right = this.around[end];
    return this.ends[left] - this.starts[left] < this.ends[right] - this.starts[right] ? left : right;
  }
}

/**
 * Takes the best repeat again and again, up to `limit` of them. Best is the highest gain plus `lengthWeight` times the
 * length. Scores only fall as rules are taken, so a repeat is scored again only when it reaches the front.
 */
export function greedyRules(
  size: number,
  repeats: readonly Repeat[],
  limit: number,
  lengthWeight: number,
): GreedyRule[] {
  const spans = new Spans(size);
  const scoreOf = (gain: number, symbols: number): number => Math.floor(2 * (gain + lengthWeight * symbols));
  const hope = ({ length, starts }: Repeat): number => (starts.length - 1) * (length - 1) - 2;
  const top = repeats.reduce((most, repeat) => Math.max(most, scoreOf(hope(repeat), repeat.length)), 0);
  const queue = Array<Repeat[] | undefined>(top + 1).fill(undefined);
  const offer = (repeat: Repeat, gain: number, symbols: number, ceiling: number): void => {
    if (gain > 0 && symbols > 1) (queue[Math.min(ceiling, scoreOf(gain, symbols))] ??= []).push(repeat);
  };
  for (const repeat of repeats) offer(repeat, hope(repeat), repeat.length, top);

  const rules: GreedyRule[] = [];
  for (let score = top; score > 0 && rules.length < limit;) {
    const repeat = queue[score]?.pop();
    if (!repeat) {
      score--;
      continue;
    }
    const { length, starts } = repeat;
    const usable: number[] = [];
    let saved = 0;
    let definition = Infinity;
    let shrunk: Repeat | undefined;
    for (const start of starts) {
      const symbols = spans.symbols(start, start + length);
      const { cutStart, cutEnd } = spans;
      if (symbols > 1) {
        usable.push(start);
        saved += symbols - 1;
        definition = Math.min(definition, symbols);
      } else if (cutStart + cutEnd > 0 && length - cutStart - cutEnd > (shrunk?.length ?? 1)) {
        shrunk = { length: length - cutStart - cutEnd, starts: starts.map((other) => other + cutStart) };
      }
    }
    const gain = saved - definition - 1;
    if (shrunk) offer(shrunk, hope(shrunk), shrunk.length, score);
    if (gain > 0 && scoreOf(gain, definition) >= score) {
      for (const start of usable) spans.add(start, start + length, start === usable[0]);
      rules.push({ start: usable[0], length, gain });
    } else offer({ length, starts: usable }, gain, definition, score);
  }
  return rules;
}
