/** Takes the steps that make a quick pack smaller. */
import type { Random } from '../../base/random.ts';
import type { Compressor } from '../../compress/compressor.ts';
import { Layout } from '../../text/layout.ts';
import { type RewriteInfo, rewriteOf, type State, type Step } from '../../text/steps.ts';
import type { SavedSpelling } from '../spelling/spelled.ts';
import type { RewriteFault } from '../types.ts';

export interface Scored {
  readonly state: State;
  readonly size: number;
}

/** A step that costs up to this many bytes may still open the way for others. */
const WORTH_FOLLOWING_UP = 30;
const MOST_FOLLOW_UPS = 8;

export class Climber {
  /** Names and forms that are known to pack well, which make scores less noisy. */
  spelling: SavedSpelling | undefined;
  /** What is left to spend, in nodes: trying a step costs the size of the program. */
  budget = 0;
  readonly faults: RewriteFault[] = [];

  constructor(
    private readonly compressor: Compressor,
    private readonly random: Random,
    private readonly shouldStop: () => boolean,
  ) {}

  score(state: State): Scored {
    if (state.isTooSlow) return { state, size: Infinity };
    const { draft } = state;
    const markupBytes = Buffer.byteLength(draft.markup ?? '');
    return { state, size: this.compressor.estimate(new Layout(draft, this.spelling).render()) + markupBytes };
  }

  /** Takes each of the steps that does not cost more than `slack`. */
  private tryInOrder(start: State, steps: readonly Step[], slack = 0): State {
    let current = this.score(start);
    for (const step of steps) {
      const next = this.attempt(current.state, step);
      if (next && next.size < current.size + slack) current = next;
    }
    return current.state;
  }

  /** Tries whole rewrites, in the order given, and single sites of those that cannot be applied as a whole. */
  open(start: State, rewrites: readonly RewriteInfo[], slack: number): State {
    let state = start;
    for (const rewrite of rewrites) {
      const sites = this.sitesOf(state, [rewrite]);
      if (sites.length > 0)
        state = this.tryInOrder(state, rewrite.oneAtATime ? sites : [rewrite.name], rewrite.oneAtATime ? 0 : slack);
    }
    return state;
  }

  /** Goes over all sites in random order, again and again while that pays. */
  climb(start: State, rewrites: readonly RewriteInfo[], followsUp: boolean): State {
    let current = this.score(start);
    for (let sizeBefore = Infinity; current.size < sizeBefore && !this.isSpent;) {
      sizeBefore = current.size;
      let offered = new Set(this.stepsOf(current.state, rewrites));
      for (const step of this.shuffled([...offered])) {
        let next = offered.has(step) ? this.attempt(current.state, step) : undefined;
        if (next && followsUp && next.size >= current.size && next.size < current.size + WORTH_FOLLOWING_UP) {
          next = this.followUp(next, rewrites, offered);
        }
        if (!next || next.size >= current.size) continue;
        current = next;
        offered = new Set(this.stepsOf(current.state, rewrites));
      }
    }
    return current.state;
  }

  /** Takes the steps that still apply, whatever they cost. */
  follow(start: State, steps: readonly Step[]): State {
    return steps.reduce((state, step) => this.take(state, step) ?? state, start);
  }

  /** Takes a few steps at random, whatever they cost. */
  wander(start: State, rewrites: readonly RewriteInfo[], count: number): State {
    return this.follow(start, this.shuffled(this.stepsOf(start, rewrites)).slice(0, count));
  }

  get isSpent(): boolean {
    return this.budget <= 0 || this.shouldStop();
  }

  private sitesOf(state: State, rewrites: readonly RewriteInfo[]): Step[] {
    return this.isSpent ? [] : state.sitesOf(rewrites);
  }

  private stepsOf(state: State, rewrites: readonly RewriteInfo[]): Step[] {
    const sites = this.sitesOf(state, rewrites);
    const hasSeveral = ({ name, oneAtATime }: RewriteInfo): boolean =>
      !oneAtATime && sites.filter((site) => site.startsWith(`${name} `)).length > 1;
    return [...rewrites.filter(hasSeveral).map(({ name }) => name), ...sites];
  }

  /** Tries the steps that the last one has made possible. */
  private followUp(start: Scored, rewrites: readonly RewriteInfo[], known: ReadonlySet<Step>): Scored {
    const tried = new Set(known);
    let current = start;
    let fresh = this.sitesOf(current.state, rewrites).filter((step) => !tried.has(step));
    for (let count = 0; count < MOST_FOLLOW_UPS && fresh.length > 0; count++) {
      const step = fresh.shift()!;
      tried.add(step);
      const next = this.attempt(current.state, step);
      if (!next || next.size >= current.size) continue;
      current = next;
      fresh = this.sitesOf(current.state, rewrites).filter((other) => !tried.has(other));
    }
    return current;
  }

  private attempt(state: State, step: Step): Scored | undefined {
    const next = this.isSpent ? undefined : this.take(state, step);
    return next && this.score(next);
  }

  private take(state: State, step: Step): State | undefined {
    this.budget -= state.weight;
    try {
      const next = state.after(step);
      return next?.draft && next;
    } catch (error) {
      // A step works on a copy, so a fault in a rewrite costs a few bytes and not the build.
      this.faults.push({ rewrite: rewriteOf(step), message: String(error), count: 1 });
      return undefined;
    }
  }

  private shuffled<Item>(items: Item[]): Item[] {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.random.below(last + 1);
      [items[last], items[other]] = [items[other], items[last]];
    }
    return items;
  }
}
