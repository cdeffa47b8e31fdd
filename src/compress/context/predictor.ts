/** The decoder's model, readably: the same keys, and the same arithmetic in the same order. */
import { BY_LENGTH, hasChain, type Model, RUNS, startsChain } from './model.ts';
import type { Tree } from './symbols.ts';

/** How wrong the model has been about the 0s and about the 1s that came in one context. */
type Errors = [zeros: number, ones: number];

/** What the chance of a bit fell short of 1, given the odds of a 0 to a 1. */
export const errorOf = (odds: number, bit: number): number => (bit ? odds : 1) / (odds + 1);

export class Predictor {
  /** What has been decoded, the last character first. */
  history = '';
  /** How many characters of keys have been looked up. */
  keyLengths = 0;
  private readonly table = new Map<string, Errors>();
  /** As the decoder holds it, since that shows in the keys: the root is '' at first, and false from then on. */
  private node: number | false | '' = '';
  private contexts: string[];
  private readonly found: Errors[] = [];
  private readonly steps: number[] = [];

  constructor(
    private readonly model: Omit<Model, 'shift'>,
    private readonly tree: Tree,
  ) {
    this.contexts = this.contextsNow();
  }

  /** The odds of a 0 to a 1 for the next bit. */
  predict(): number {
    const { contexts, node, table, found, steps } = this;
    const { prior, step } = this.model;
    const isNodeFirst = hasChain(this.model);
    let odds = 1;
    for (let index = 0; index < contexts.length; index++) {
      const key = isNodeFirst ? node + contexts[index] : contexts[index] + node;
      let errors = table.get(key);
      if (!errors) table.set(key, (errors = [prior, prior]));
      found[index] = errors;
      steps[index] = step === BY_LENGTH ? key.length : step;
      odds *= errors[0] / errors[1];
      this.keyLengths += key.length;
    }
    return odds;
  }

  /** Takes the bit that came, after `predict` gave these odds. */
  learn(odds: number, bit: number): void {
    const error = errorOf(odds, bit);
    this.found.forEach((errors, index) => (errors[bit] += error * this.steps[index]));
    this.node = 2 * Number(this.node) + 1 + bit;
    if (this.node <= this.tree.lastBranch) return;
    this.history = String.fromCharCode(this.node - this.tree.offset) + this.history;
    this.node = false;
    this.contexts = this.contextsNow();
  }

  private contextsNow(): string[] {
    const { history } = this;
    const { kind, count, chain } = this.model;
    if (!hasChain(this.model)) {
      const contextAt = (number: number): string =>
        kind === 'orders' ? history.slice(0, number) : String(history.split(number % 2 ? /\w/ : '', number / 2));
      return Array.from({ length: count }, (_, index) => count - 1 - index).map((number) => number + contextAt(number));
    }
    const runs = kind === 'words' && history !== '' ? history.split(/(\w+)/, RUNS) : [];
    const partAt = (digit: number): string =>
      kind === 'words' ? `${runs[digit]}${history[digit - RUNS]}` : `${history[digit]}`;
    let context = '';
    return [...chain].map((link) => (context = startsChain(link) ? link : context + partAt(Number(link))));
  }
}
