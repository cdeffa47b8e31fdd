import type { Random } from '../../base/random.ts';
import { type Parse, RULE_IDS } from './parse.ts';
import type { Sizer } from './sizer.ts';

/** Random changes to a dictionary. The caller commits or rolls back each one. */
export class DictionaryMoves {
  /** What each rule saved when it was last added or tried for removal. */
  private readonly worth = new Int32Array(RULE_IDS);
  /** The repeat that `findRepeat` found. */
  private start = 0;
  private end = 0;

  constructor(
    private readonly parse: Parse,
    private readonly sizer: Sizer,
    private readonly random: Random,
  ) {}

  /** Makes one change, aiming for a size of `limit` or less. */
  move(limit: number): void {
    const { parse, random } = this;
    const kind = parse.ruleCount === 0 ? 99 : random.below(100);
    if (kind < 12) this.remove(this.weakRule(0));
    else if (kind < 45) this.resize(parse.rules[random.below(parse.ruleCount)]);
    else this.addAround(random.below(parse.textLength), limit);
  }

  /** Adds a repeat that runs through a position, and drops a rule if that alone does not reach `limit`. */
  addAround(at: number, limit: number): void {
    const { parse, sizer } = this;
    if (!this.findRepeat(at)) return;
    const { start, end } = this;
    const before = parse.cost;
    const rule = parse.addRule(start, end - start);
    if (rule === 0) return;
    const gain = (this.worth[rule] = before - parse.cost);
    if (gain > 0 && sizer.size() <= limit) return;
    const rival = gain > 0 ? this.weakRule(rule) : this.ruleOverlapping(start, end, rule);
    if (rival !== rule) parse.removeRule(rival);
  }

  private remove(rule: number): void {
    const before = this.parse.cost;
    this.parse.removeRule(rule);
    this.worth[rule] = this.parse.cost - before;
  }

  /** The least worthy of a few rules, avoiding `spared` if it can. */
  private weakRule(spared: number): number {
    const { parse, random, worth } = this;
    let weakest = parse.rules[random.below(parse.ruleCount)];
    for (let tries = random.below(spared === 0 ? 3 : 10); tries > 0; tries--) {
      const rule = parse.rules[random.below(parse.ruleCount)];
      if (rule !== spared && (weakest === spared || worth[rule] < worth[weakest])) weakest = rule;
    }
    return weakest;
  }

  /** A random other rule that matches across a span, or `own` if there is none. */
  private ruleOverlapping(start: number, end: number, own: number): number {
    const { longestAt, lengths, shorter } = this.parse;
    let chosen = own;
    let seen = 0;
    for (let at = Math.max(0, start - 12); at < end; at++) {
      for (let rule = longestAt[at]; rule !== 0 && at + lengths[rule] > start; rule = shorter[rule]) {
        if (rule !== own && this.random.below(++seen) === 0) chosen = rule;
      }
    }
    return chosen;
  }

  /** Moves the ends of a rule, as seen at one of its matches. */
  private resize(rule: number): void {
    const { parse, random } = this;
    const body = parse.definitionStart(rule);
    const from = random.below(parse.textLength);
    let at = this.nextPair(body, from);
    for (let tries = 0; at >= 0 && !parse.matchesAt(rule, at); tries++)
      at = tries < 30 ? this.nextPair(body, at + 1) : -1;
    if (at < 0) return this.remove(rule);
    const sides = random.below(5);
    const start = at + (sides < 2 || sides === 4 ? this.nudge() : 0);
    const end = at + parse.lengths[rule] + (sides >= 2 ? this.nudge() : 0);
    if (start < 0 || end > parse.textLength) return;
    const resized = parse.addRule(start, end - start);
    if (resized === 0) return;
    this.worth[resized] = this.worth[rule];
    parse.removeRule(rule);
  }

  private nudge(): number {
    const size = 1 + this.random.tolerance(0.4);
    return this.random.chance(0.5) ? size : -size;
  }

  /** The next place in the text, wrapping round, that holds the two bytes at `model`, or -1. */
  private nextPair(model: number, from: number): number {
    const { parse } = this;
    const { bytes, textLength } = parse;
    const after = parse.findPair(bytes[model], bytes[model + 1], from, textLength);
    if (after < textLength) return after;
    const before = parse.findPair(bytes[model], bytes[model + 1], 0, from);
    return before < from ? before : -1;
  }

  /** Looks at a few other places with the same two bytes, and keeps the match that the parse pays most for. */
  private findRepeat(at: number): boolean {
    const { parse, random } = this;
    const { bytes, textLength } = parse;
    if (at < 0 || at + 2 > textLength) return false;
    let dearest = 1;
    let other = random.below(textLength);
    for (let tries = 1 + random.below(4); tries > 0; tries--, other++) {
      other = this.nextPair(at, other);
      if (other === at) continue;
      const distance = Math.abs(other - at);
      let left = 0;
      let right = 2;
      while (left + right < distance && bytes[at + right] === bytes[other + right]) right++;
      const room = Math.min(at, other, distance - right);
      while (left < room && bytes[at - left - 1] === bytes[other - left - 1]) left++;
      if (left + right > 2 && random.chance(0.3)) {
        if (random.chance(0.5)) left -= 1 + random.tolerance(0.4);
        else right -= 1 + random.tolerance(0.4);
      }
      const cost = parse.costOf(at - left, at + right);
      if (cost <= dearest) continue;
      dearest = cost;
      this.start = at - left;
      this.end = at + right;
    }
    return dearest > 1;
  }
}
