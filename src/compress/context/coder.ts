/**
 * A binary coder of the ANS family. Decoding is one line, so encoding has the work: it goes backwards from many last
 * states at once, and keeps the ways that spell the cheapest digits.
 */
import { errorOf } from './predictor.ts';

export interface Radix {
  readonly base: number;
  /** The decoder takes a digit whenever its state is no more than this. */
  readonly floor: number;
  /** What a digit is multiplied by. It shares no factor with the base. Without it, different ways soon become one. */
  readonly spread: number;
}

/** The bytes that each digit takes in the file, or 0 if it cannot stand there. Digits past the base are spares. */
export type DigitCosts = Uint8Array;

/** Each bit of a text, and the odds that the model gave before it. One more odds follow the last bit. */
export interface Decisions {
  readonly bits: readonly number[];
  readonly odds: readonly number[];
}

export const bitAt = (state: number, odds: number): number => Number(state % (odds + 1) < 1);

export const stateAfter = (state: number, odds: number, bit: number): number =>
  state - ((state * errorOf(odds, bit)) | 0);

/** Rounding moves a state by far less than this. */
const SAFELY_INSIDE = 1e-3;
const TOO_LARGE = 2 ** 31 - 1;

/** The state that decodes to `bit` and leaves `after`, or 0 if there is none. It is only roughly right past `highest`. */
function stateBefore(after: number, odds: number, bit: number, highest: number): number {
  const growth = bit ? odds + 1 : (odds + 1) / odds;
  const edge = (after - 1) * growth;
  if (edge >= highest) return TOO_LARGE;
  const state = Math.floor(edge) + 1;
  const margin = Math.min(state - edge, edge + 1 - state);
  if (margin > SAFELY_INSIDE && growth > 1 + SAFELY_INSIDE) return state;
  const fits = (each: number): boolean => bitAt(each, odds) === bit && stateAfter(each, odds, bit) === after;
  return [state, state - 1, state + 1, Math.round(after * growth)].find(fits) ?? 0;
}

/** One way to code the end of the text. */
interface Way {
  state: number;
  /** Its bytes beyond one for each digit. */
  readonly extra: number;
  readonly digits: Digits | undefined;
}

interface Digits {
  readonly first: number;
  readonly rest: Digits | undefined;
}

/** The decoder ends on one spare bit, whichever takes its state down to the floor. */
function lastWays(odds: number, { base, floor }: Radix, width: number): Way[] {
  const ways: Way[] = [];
  const stride = Math.ceil(floor / width / 2);
  for (let state = floor + 1; state < floor * base && ways.length < width; state += stride) {
    if (stateAfter(state, odds, bitAt(state, odds)) <= floor) ways.push({ state, extra: 0, digits: undefined });
  }
  return ways;
}

/** Ways that are this many bytes behind the best never catch up. */
const LEVELS = 3;

class Encoder {
  /** The cheapest first. */
  ways: Way[];
  private readonly highest: number;
  /** The least digit that leaves each remainder of a state. */
  private readonly leastDigits: Int32Array;

  constructor(
    private readonly radix: Radix,
    private readonly costs: DigitCosts,
    private readonly width: number,
    lastOdds: number,
  ) {
    const { base, floor, spread } = radix;
    this.highest = (floor + 1) * base - 1;
    this.leastDigits = new Int32Array(base);
    for (let digit = 0; digit < base; digit++) this.leastDigits[(digit * spread) % base] = digit;
    this.ways = lastWays(lastOdds, radix, width);
  }

  /** Takes every way back over one bit. */
  unread(odds: number, bit: number): void {
    const { ways, highest } = this;
    const { floor } = this.radix;
    let done = 0;
    for (; done < ways.length; done++) {
      const earlier = stateBefore(ways[done].state, odds, bit, highest);
      if (earlier > highest || earlier <= floor) break;
      ways[done].state = earlier;
    }
    if (done < ways.length) this.branch(done, (state) => stateBefore(state, odds, bit, highest));
  }

  /** Takes every way back to the state of 0 that the decoder starts from. */
  unreadStart(): void {
    this.branch(0, (state) => (state > 0 ? TOO_LARGE : this.highest));
  }

  /** Goes on with the ways from `done`, and takes digits off those whose state would grow too large. */
  private branch(done: number, before: (state: number) => number): void {
    const { ways, highest, costs, leastDigits, width } = this;
    const { base, floor, spread } = this.radix;
    if (ways.length === 0) return;
    const least = ways[0].extra;
    const levels = Array.from({ length: LEVELS }, (): Way[] => []);
    const follow = (state: number, extra: number, digits: Digits | undefined): void => {
      if (extra - least >= LEVELS) return;
      const earlier = before(state);
      if (earlier <= floor) return;
      if (earlier <= highest) return void levels[extra - least].push({ state: earlier, extra, digits });
      for (let first = leastDigits[state % base]; first < costs.length && first * spread <= state; first += base) {
        if (costs[first] > 0 && state > 0)
          follow((state - first * spread) / base, extra + costs[first] - 1, { first, rest: digits });
      }
    };
    ways.forEach((way, index) => {
      if (index < done) levels[way.extra - least].push(way);
      else follow(way.state, way.extra, way.digits);
    });
    const states = new Set<number>();
    this.ways = [];
    for (const level of levels) {
      for (const way of level) if (states.size < width && states.size < states.add(way.state).size) this.ways.push(way);
    }
  }
}

/** The digits that decode to these bits, or undefined if every way comes to an end. More `width` finds cheaper ones. */
export function encode(
  { bits, odds }: Decisions,
  radix: Radix,
  costs: DigitCosts,
  width: number,
): number[] | undefined {
  if (bits.length === 0) return [];
  const encoder = new Encoder(radix, costs, width, odds[bits.length]);
  for (let at = bits.length - 1; at >= 0; at--) encoder.unread(odds[at], bits[at]);
  encoder.unreadStart();
  const [best] = encoder.ways;
  if (!best) return undefined;
  const digits: number[] = [];
  for (let each = best.digits; each; each = each.rest) digits.push(each.first);
  return digits;
}
