import { isContinuation, LITERAL_COST } from '../../base/bytes.ts';

/** Rules are numbered from 1 to below this. 0 is no rule. */
export const RULE_IDS = 200;
/** Ends the text and each definition. It is no part of any UTF-8, and costs the byte that a rule's separator does. */
const END = 0xff;
/** Keeps a marginal cost within 16 bits. */
const LONGEST_RULE = 16000;
const BUCKETS = 2048;
const DEEP = 255;
const REMOVALS_BETWEEN_SURVEYS = 8;

const bucketOf = (first: number, second: number): number => (first * 53 + second) & (BUCKETS - 1);

/**
 * A text, a dictionary, and the cost of the best parse of both, kept up to date as either changes.
 *
 * The best parse is a shortest path. Each position stores only the difference between the cost from there and from the
 * next, so a change is re-parsed leftwards until the differences agree again. All state lies in one buffer, which makes
 * `commit` and `rollBack` one copy each.
 */
export class Parse {
  /** The text and then each definition, every one followed by `END`. */
  readonly bytes: Uint8Array;
  /** The longest rule that matches at each position. The others follow through `shorter`. */
  readonly longestAt: Uint8Array;
  /** The longest rule that is a prefix of each rule. */
  readonly shorter: Uint8Array;
  readonly lengths: Uint16Array;
  /** How often each rule matches in the text, whether or not the parse uses it there. */
  readonly matches: Uint16Array;
  /** The rules in use, in its first `ruleCount` places, and then the spare numbers. */
  readonly rules: Uint8Array;
  /** How often each byte occurs in the text. */
  readonly counts: Int32Array;
  textLength = 0;
  ruleCount = 0;
  /** The bytes between the quotes, if every token takes one. */
  cost = 0;
  /** A hash of which bytes occur in the text. */
  alphabetHash = 0;

  private readonly marginal: Int16Array;
  /** Where each definition starts, counted from the end of the text. */
  private readonly offsets: Int32Array;
  /** Lists of the rules that start with the same two bytes, longest first. */
  private readonly buckets: Uint8Array;
  private readonly nextInBucket: Uint8Array;
  /** For each bucket, at least the furthest that its two bytes lie from the start of any rule, up to `DEEP`. */
  private readonly depths: Uint8Array;
  private readonly scalars: Int32Array;
  private readonly state: Uint8Array;
  private readonly committed: Uint8Array;
  private readonly words: DataView;
  private readonly capacity: number;
  private readonly costFrom: Int32Array;
  private readonly changed: Int32Array;
  private used = 1;
  private longest = 0;
  private dirty = false;
  private removals = 0;

  constructor(text: Uint8Array) {
    this.capacity = 2 * text.length + 200;
    const cells = (this.capacity + 11) & ~3;
    const buffer = new ArrayBuffer(4 * cells + 11 * RULE_IDS + 4 * 256 + 2 * BUCKETS + 32);
    let taken = 0;
    const take = (size: number): number => (taken += size) - size;
    this.bytes = new Uint8Array(buffer, take(cells), cells);
    this.longestAt = new Uint8Array(buffer, take(cells), cells);
    this.marginal = new Int16Array(buffer, take(2 * cells), cells);
    this.scalars = new Int32Array(buffer, take(32), 8);
    this.counts = new Int32Array(buffer, take(4 * 256), 256);
    this.offsets = new Int32Array(buffer, take(4 * RULE_IDS), RULE_IDS);
    this.lengths = new Uint16Array(buffer, take(2 * RULE_IDS), RULE_IDS);
    this.matches = new Uint16Array(buffer, take(2 * RULE_IDS), RULE_IDS);
    this.shorter = new Uint8Array(buffer, take(RULE_IDS), RULE_IDS);
    this.nextInBucket = new Uint8Array(buffer, take(RULE_IDS), RULE_IDS);
    this.rules = new Uint8Array(buffer, take(RULE_IDS), RULE_IDS - 1);
    this.buckets = new Uint8Array(buffer, take(BUCKETS), BUCKETS);
    this.depths = new Uint8Array(buffer, take(BUCKETS), BUCKETS);
    this.state = new Uint8Array(buffer);
    this.committed = new Uint8Array(buffer.byteLength);
    this.words = new DataView(buffer);
    this.costFrom = new Int32Array(cells);
    this.changed = new Int32Array(cells);

    this.rules.forEach((_, index) => (this.rules[index] = index + 1));
    this.bytes[0] = END;
    this.marginal[0] = 1;
    this.splice(0, 0, text, 0, text.length);
    this.commit();
  }

  commit(): void {
    if (!this.dirty) return;
    if (this.removals >= REMOVALS_BETWEEN_SURVEYS) this.surveyDepths();
    const { scalars } = this;
    scalars[0] = this.textLength;
    scalars[1] = this.ruleCount;
    scalars[2] = this.longest;
    scalars[3] = this.cost;
    scalars[4] = this.alphabetHash;
    scalars[5] = this.used;
    scalars[6] = this.removals;
    this.committed.set(this.state);
    this.dirty = false;
  }

  /** Goes back to the last commit. */
  rollBack(): void {
    if (this.dirty) this.restore(this.committed);
  }

  /** Copies the last commit, for `restore`. */
  snapshot(into: Uint8Array = new Uint8Array(this.committed.length)): Uint8Array {
    into.set(this.committed);
    return into;
  }

  restore(snapshot: Uint8Array): void {
    this.state.set(snapshot);
    const { scalars } = this;
    this.textLength = scalars[0];
    this.ruleCount = scalars[1];
    this.longest = scalars[2];
    this.cost = scalars[3];
    this.alphabetHash = scalars[4];
    this.used = scalars[5];
    this.removals = scalars[6];
    this.dirty = snapshot !== this.committed;
  }

  definitionStart(rule: number): number {
    return this.textLength + this.offsets[rule];
  }

  /** No match that runs across the boundary before `at` starts earlier than this. */
  earliestAcross(at: number): number {
    if (at === 0) return 0;
    const depth = this.depths[bucketOf(this.bytes[at - 1], this.bytes[at])];
    return Math.max(0, at - (depth === DEEP ? this.longest : depth));
  }

  /** About what the parse now pays for a span. */
  costOf(start: number, end: number): number {
    let cost = 0;
    for (let at = start; at < end; at++) cost += this.marginal[at];
    return cost;
  }

  /** The rule that the best parse uses if it arrives at this position, or 0 for the byte itself. */
  choiceAt(at: number): number {
    if (this.marginal[at] === LITERAL_COST[this.bytes[at]]) return 0;
    let rule = this.usableAt(at);
    while (rule !== 0 && this.costOf(at, at + this.lengths[rule]) !== 1) rule = this.shorter[rule];
    return rule;
  }

  /** The first position in [from, to) that holds these two bytes, or `to`. Tests four positions at a time. */
  findPair(first: number, second: number, from: number, to: number): number {
    const { words, bytes } = this;
    const firsts = Math.imul(first, 0x01010101);
    const seconds = Math.imul(second, 0x01010101);
    for (let at = from; at < to; at += 4) {
      const differences = (words.getInt32(at, true) ^ firsts) | (words.getInt32(at + 1, true) ^ seconds);
      if (((differences - 0x01010101) & ~differences & 0x80808080) === 0) continue;
      while (bytes[at] !== first || bytes[at + 1] !== second) at++;
      return at < to ? at : to;
    }
    return to;
  }

  matchesAt(rule: number, at: number): boolean {
    let other = this.longestAt[at];
    while (other !== 0 && other !== rule) other = this.shorter[other];
    return other !== 0;
  }

  /** Replaces [start, end) of the text with [from, to) of `source`. False if there is no room. */
  splice(start: number, end: number, source: Uint8Array, from: number, to: number): boolean {
    const { bytes, longestAt, marginal, lengths, counts, changed, buckets } = this;
    const newEnd = start + to - from;
    if (this.used + newEnd - end > this.capacity) return false;
    this.dirty = true;
    const earliestBefore = this.earliestAcross(start);
    for (let at = start; at < end; at++) {
      this.cost -= marginal[at];
      this.countMatches(longestAt[at], -1);
      if (--counts[bytes[at]] === 0) this.toggleInAlphabet(bytes[at]);
    }
    if (newEnd !== end) this.shift(end, newEnd);
    this.textLength += newEnd - end;
    for (let at = start; at < newEnd; at++) {
      bytes[at] = source[from + at - start];
      longestAt[at] = marginal[at] = 0;
      if (counts[bytes[at]]++ === 0) this.toggleInAlphabet(bytes[at]);
    }

    let count = 0;
    for (let at = Math.min(earliestBefore, this.earliestAcross(start)); at < newEnd; at++) {
      const old = longestAt[at];
      let rule = buckets[bucketOf(bytes[at], bytes[at + 1])];
      const touched = at >= start || at + lengths[old] > start;
      if (!touched && at + lengths[rule] <= start) continue;
      while (rule !== 0 && !this.equal(at, this.definitionStart(rule), lengths[rule])) rule = this.nextInBucket[rule];
      if (rule !== old) {
        this.countMatches(old, -1);
        this.countMatches(rule, 1);
        longestAt[at] = rule;
      } else if (!touched) continue;
      changed[count++] = at;
    }
    this.reparse(count);
    return true;
  }

  /** Makes a rule of a span of the text or of a definition. Gives its number, or 0 if it exists or cannot be one. */
  addRule(start: number, length: number): number {
    const { bytes, longestAt, lengths, shorter, changed } = this;
    if (length < 2 || length > LONGEST_RULE || isContinuation(bytes[start]) || isContinuation(bytes[start + length]))
      return 0;
    if (this.ruleCount === this.rules.length || this.used + length >= this.capacity) return 0;
    const prefix = this.longestWithin(start, length);
    if (lengths[prefix] === length) return 0;

    this.dirty = true;
    const rule = this.rules[this.ruleCount++];
    const body = this.used;
    lengths[rule] = length;
    shorter[rule] = prefix;
    this.offsets[rule] = body - this.textLength;
    this.longest = Math.max(this.longest, length);
    this.link(rule, bucketOf(bytes[start], bytes[start + 1]));

    let count = 0;
    let matches = 0;
    const first = bytes[start];
    const second = bytes[start + 1];
    for (let at = this.findPair(first, second, 0, body); at < body; at = this.findPair(first, second, at + 1, body)) {
      if (!this.equal(at, start, length)) continue;
      let longer = longestAt[at];
      if (lengths[longer] < length) longestAt[at] = rule;
      else {
        while (lengths[shorter[longer]] > length) longer = shorter[longer];
        shorter[longer] = rule;
      }
      if (at < this.textLength) matches++;
      changed[count++] = at;
    }
    this.matches[rule] = matches;

    for (let index = 0; index <= length; index++) {
      bytes[body + index] = index < length ? bytes[start + index] : END;
      longestAt[body + index] = this.longestWithin(start + index, length - index);
      this.marginal[body + index] = 0;
      changed[count++] = body + index;
    }
    this.used += length + 1;
    this.noteDepths(rule);
    this.reparse(count);
    return rule;
  }

  removeRule(rule: number): void {
    const { bytes, longestAt, lengths, shorter, changed, rules, offsets } = this;
    this.dirty = true;
    const body = this.definitionStart(rule);
    const size = lengths[rule] + 1;
    const first = bytes[body];
    const second = bytes[body + 1];
    this.cost -= this.costOf(body, body + size);
    this.shift(body + size, body);
    this.unlink(rule, bucketOf(first, second));

    let count = 0;
    const { used } = this;
    for (let at = this.findPair(first, second, 0, used); at < used; at = this.findPair(first, second, at + 1, used)) {
      if (!this.matchesAt(rule, at)) continue;
      if (longestAt[at] === rule) longestAt[at] = shorter[rule];
      changed[count++] = at;
    }

    const last = --this.ruleCount;
    let longest = 0;
    for (let index = 0; index < last; index++) {
      if (rules[index] === rule) rules[index] = rules[last];
      const other = rules[index];
      if (offsets[other] > offsets[rule]) offsets[other] -= size;
      if (shorter[other] === rule) shorter[other] = shorter[rule];
      if (lengths[other] > longest) longest = lengths[other];
    }
    rules[last] = rule;
    this.longest = longest;
    this.removals++;
    this.reparse(count);
  }

  equal(one: number, other: number, length: number): boolean {
    const { bytes } = this;
    for (let index = 0; index < length; index++) if (bytes[one + index] !== bytes[other + index]) return false;
    return true;
  }

  private noteDepths(rule: number): void {
    const { bytes, depths } = this;
    const body = this.definitionStart(rule);
    for (let depth = this.lengths[rule] - 1; depth > 0; depth--) {
      const bucket = bucketOf(bytes[body + depth - 1], bytes[body + depth]);
      if (depths[bucket] < depth) depths[bucket] = Math.min(depth, DEEP);
    }
  }

  /** Removing a rule leaves `depths` too high, which is safe but slow. */
  private surveyDepths(): void {
    this.removals = 0;
    this.depths.fill(0);
    for (let index = 0; index < this.ruleCount; index++) this.noteDepths(this.rules[index]);
  }

  private longestWithin(at: number, length: number): number {
    let rule = this.longestAt[at];
    while (this.lengths[rule] > length) rule = this.shorter[rule];
    return rule;
  }

  /** The longest rule at a position, except that a rule cannot be its own definition. */
  private usableAt(at: number): number {
    const rule = this.longestAt[at];
    return rule !== 0 && at === this.definitionStart(rule) ? this.shorter[rule] : rule;
  }

  private countMatches(longest: number, change: number): void {
    for (let rule = longest; rule !== 0; rule = this.shorter[rule]) this.matches[rule] += change;
  }

  private toggleInAlphabet(byte: number): void {
    const mixed = Math.imul(byte + 1, 0x9e3779b1);
    this.alphabetHash ^= Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >> 2;
  }

  private shift(from: number, to: number): void {
    this.bytes.copyWithin(to, from, this.used);
    this.longestAt.copyWithin(to, from, this.used);
    this.marginal.copyWithin(to, from, this.used);
    this.used += to - from;
  }

  private link(rule: number, bucket: number): void {
    const { lengths, nextInBucket } = this;
    let before = 0;
    let after = this.buckets[bucket];
    for (; lengths[after] > lengths[rule]; after = nextInBucket[after]) before = after;
    nextInBucket[rule] = after;
    if (before === 0) this.buckets[bucket] = rule;
    else nextInBucket[before] = rule;
  }

  private unlink(rule: number, bucket: number): void {
    const { nextInBucket } = this;
    let before = this.buckets[bucket];
    if (before === rule) this.buckets[bucket] = nextInBucket[rule];
    else {
      while (nextInBucket[before] !== rule) before = nextInBucket[before];
      nextInBucket[before] = nextInBucket[rule];
    }
  }

  /** Recomputes the first `count` positions of `changed`, which ascend, and whatever depends on them. */
  private reparse(count: number): void {
    const { bytes, longestAt, marginal, lengths, shorter, costFrom, changed } = this;
    let cost = this.cost;
    for (let next = count - 1; next >= 0;) {
      let forced = changed[next];
      let stop = forced;
      let known = forced + 1;
      let lowestChange = this.capacity;
      let after = (costFrom[known] = 0);
      for (let at = forced; at >= stop; at--) {
        const reach = at + lengths[longestAt[at]];
        if (at === forced) {
          forced = --next < 0 ? -1 : changed[next];
          if (forced >= 0 && forced < stop && forced >= at - 8) stop = forced;
        } else if (reach <= lowestChange) {
          costFrom[at] = after += marginal[at];
          continue;
        }
        let best = after + LITERAL_COST[bytes[at]];
        for (; known < reach; known++) costFrom[known + 1] = costFrom[known] - marginal[known];
        for (let rule = this.usableAt(at); rule !== 0; rule = shorter[rule]) {
          const withRule = costFrom[at + lengths[rule]] + 1;
          if (withRule < best) best = withRule;
        }
        if (best - after !== marginal[at]) {
          cost += best - after - marginal[at];
          marginal[at] = best - after;
          lowestChange = at;
          stop = Math.min(stop, this.earliestAcross(at));
        }
        costFrom[at] = after = best;
      }
    }
    this.cost = cost;
  }
}
