import { LITERAL_COST } from '../../base/bytes.ts';
import { BOUND_UNPACKER_BYTES, CLASS_UNPACKER_BYTES, LIST_UNPACKER_BYTES } from './unpacker.ts';

/** The characters of a text. */
export interface Alphabet {
  /** How often each byte occurs. */
  readonly counts: Int32Array;
  /** The highest UTF-16 unit, if that is past ASCII, or else 0. */
  readonly highest: number;
}

/** One way to tell the unpacker which characters are tokens. */
export interface TokenPlan {
  readonly form: 'class' | 'pairs' | 'bound' | 'list';
  /** The size of the unpacker, with its class or list. */
  readonly bytes: number;
  /** How many tokens it offers that take one byte. */
  readonly narrow: number;
  /** How many more it offers that take two: line breaks, the quote, the backslash, and pairs. */
  readonly wide: number;
  /** The character class, or the character that all tokens are below. A list needs neither. */
  readonly write: () => string;
}

interface Run {
  readonly first: number;
  readonly last: number;
  readonly narrow: number;
  readonly wide: number;
}

/** Stands for everything past ASCII. */
const BEYOND = 128;
const LONGEST_NEGATED_CLASS = 40;
/** That unpacker splits the text once for each byte of the file, which past this would delay the start. */
const LONGEST_BOUND_TEXT = 3000;
/** Lets one number rank narrow tokens first and wide ones second. */
const NARROW = 8;
const CLASS_ESCAPES: Record<number, string> = { 0: '\\x00', 10: '\\n', 13: '\\r', 45: '\\-', 92: '\\\\', 93: '\\]' };
const IN_CLASS = Array.from({ length: BEYOND }, (_, code) => CLASS_ESCAPES[code] ?? String.fromCharCode(code));

export const ASCII = Array.from({ length: BEYOND - 1 }, (_, index) => index + 1);

export const isWide = (code: number, quote: number): boolean => code === quote || LITERAL_COST[code] > 1;

/** Every plan worth considering for a text between two of `quote`. */
export function tokenPlans(alphabet: Alphabet, quote: number): TokenPlan[] {
  const free = runsWhere((code) => code > 0 && code < BEYOND && alphabet.counts[code] === 0, quote);
  const classes = [...positivePlans(free, quote), ...negatedPlans(alphabet, quote)];
  const plans = [
    ...classes,
    ...pairPlans(classes, pairEndings(alphabet, quote).length),
    ...boundPlans(alphabet, free[0]),
  ];
  const listable = free.reduce((sum, run) => sum + run.narrow, 0);
  for (let narrow = 0; narrow <= listable; narrow++) {
    plans.push({ form: 'list', bytes: LIST_UNPACKER_BYTES + narrow, narrow, wide: 0, write: () => '' });
  }
  return plans;
}

function measure(first: number, last: number, quote: number): Run {
  let wide = 0;
  for (let code = first; code <= last; code++) if (isWide(code, quote)) wide++;
  return { first, last, narrow: last - first + 1 - wide, wide };
}

function runsWhere(holds: (code: number) => boolean, quote: number): Run[] {
  const runs: Run[] = [];
  for (let code = 0; code <= BEYOND; code++) {
    if (!holds(code)) continue;
    const first = code;
    while (code < BEYOND && holds(code + 1)) code++;
    runs.push(measure(first, code, quote));
  }
  return runs;
}

/** The characters that can follow a prefix: those of the text itself, which are never tokens. */
export const pairEndings = ({ counts }: Alphabet, quote: number): number[] =>
  ASCII.filter((code) => counts[code] > 0 && !isWide(code, quote));

/** When free characters run out, one becomes a prefix: `x.|[…]` makes a token of it and whatever follows. */
function pairPlans(classes: readonly TokenPlan[], pairs: number): TokenPlan[] {
  const richest = classes.reduce(
    (best, plan) => (plan.narrow * 3 - plan.bytes > best.narrow * 3 - best.bytes ? plan : best),
    classes[0],
  );
  if (!richest?.narrow) return [];
  const { bytes, narrow, wide, write } = richest;
  return [{ form: 'pairs', bytes: bytes + 'x.|'.length, narrow: narrow - 1, wide: wide + pairs, write }];
}

/** Everything below the text's lowest character: as a rule, the control characters. */
function boundPlans({ counts }: Alphabet, lowest: Run | undefined): TokenPlan[] {
  if (lowest?.first !== 1 || counts[0] > 0 || lowest.last === BEYOND - 1) return [];
  if (counts.reduce((sum, count) => sum + count) > LONGEST_BOUND_TEXT) return [];
  const { narrow, wide, last } = lowest;
  const bytes = BOUND_UNPACKER_BYTES + LITERAL_COST[last + 1] - 1;
  return [{ form: 'bound', bytes, narrow, wide, write: () => String.fromCharCode(last + 1) }];
}

/** `[a-fx]`: the longest runs as ranges, then single characters. */
function positivePlans(free: readonly Run[], quote: number): TokenPlan[] {
  const runs = free
    .map(({ first, last }) => {
      while (first <= last && IN_CLASS[first].length > 1) first++;
      while (first <= last && IN_CLASS[last].length > 1) last--;
      return measure(first, last, quote);
    })
    .sort((one, other) => other.narrow - one.narrow || other.wide - one.wide);
  const loose: number[] = [];
  const plans: TokenPlan[] = [];
  for (let ranges = runs.length; ranges >= 0; ranges--) {
    if (ranges === 0 || runs[ranges - 1].narrow > 2) {
      const taken = runs.slice(0, ranges);
      const narrow = taken.reduce((sum, run) => sum + run.narrow, 0);
      const wide = taken.reduce((sum, run) => sum + run.wide, 0);
      // More than three single characters lose to the next range, if there is one.
      const most = runs[ranges]?.narrow > 2 ? Math.min(3, loose.length) : loose.length;
      for (let singles = ranges === 0 ? 1 : 0; singles <= most; singles++) {
        const write = (): string => writePositive(taken, loose.filter(outside(taken)).slice(0, singles));
        const bytes = CLASS_UNPACKER_BYTES + 3 * ranges + singles;
        plans.push({ form: 'class', bytes, narrow: narrow + singles, wide, write });
      }
    }
    for (let code = runs[ranges - 1]?.first; ranges > 0 && code <= runs[ranges - 1].last; code++) {
      if (!isWide(code, quote) && IN_CLASS[code].length === 1) loose.push(code);
    }
  }
  return plans;
}

const outside =
  (runs: readonly Run[]) =>
  (code: number): boolean =>
    runs.every(({ first, last }) => code < first || code > last);

function writePositive(ranges: readonly Run[], singles: readonly number[]): string {
  const parts = [
    ...ranges.map(({ first, last }) => `${IN_CLASS[first]}-${IN_CLASS[last]}`),
    ...singles.map((code) => IN_CLASS[code]),
  ];
  return parts.sort().join('').replace(/^\^/, '\\^');
}

/** `[^ -?a-z]`: for each length of class, the cover of the text's characters that leaves the most tokens outside. */
function negatedPlans({ counts, highest }: Alphabet, quote: number): TokenPlan[] {
  const used = runsWhere((code) => (code >= BEYOND - 1 && highest > 0) || (code < BEYOND && counts[code] > 0), quote);
  if (used.length === 0) return [];
  const ceiling = String.fromCharCode(writableCeiling(highest));
  const ceilingBytes = Buffer.byteLength(ceiling);
  const rangeBytes = (first: number, last: number): number =>
    IN_CLASS[first].length +
    (last === BEYOND ? 1 + ceilingBytes : last === first ? 0 : IN_CLASS[last].length + (last > first + 1 ? 1 : 0));
  const writeRange = (first: number, last: number): string =>
    last === BEYOND
      ? `${IN_CLASS[first]}-${ceiling}`
      : IN_CLASS[first] + (last > first + 1 ? '-' : '') + (last > first ? IN_CLASS[last] : '');
  const gapValue = (first: number, last: number): number => {
    const gap = measure(first, last, quote);
    return last < first ? 0 : gap.narrow * NARROW + gap.wide;
  };

  // best[runs * width + bytes] is the most left outside when a range ends after that many runs and bytes.
  const width = LONGEST_NEGATED_CLASS;
  const best = Array<number>((used.length + 1) * width).fill(-1);
  const cameFrom = best.slice();
  best[1] = gapValue(1, used[0].first - 1);
  for (let end = 1; end <= used.length; end++) {
    const gap = gapValue(used[end - 1].last + 1, (used[end]?.first ?? BEYOND) - 1);
    for (let start = 0; start < end; start++) {
      const cost = rangeBytes(used[start].first, used[end - 1].last);
      for (let bytes = 1; bytes + cost < width && bytes <= 4 * start + 4; bytes++) {
        const before = best[start * width + bytes];
        const cell = end * width + bytes + cost;
        if (before < 0 || before + gap <= best[cell]) continue;
        best[cell] = before + gap;
        cameFrom[cell] = start * width + bytes;
      }
    }
  }
  const write = (cell: number): string => {
    if (cell < width) return '^';
    const [start, end] = [cameFrom[cell], cell].map((index) => Math.floor(index / width));
    return write(cameFrom[cell]) + writeRange(used[start].first, used[end - 1].last);
  };
  const plans: TokenPlan[] = [];
  for (let bytes = 0; bytes < width; bytes++) {
    const cell = used.length * width + bytes;
    if (best[cell] < 0) continue;
    const narrow = Math.floor(best[cell] / NARROW);
    const wide = best[cell] % NARROW;
    plans.push({ form: 'class', bytes: CLASS_UNPACKER_BYTES + bytes, narrow, wide, write: () => write(cell) });
  }
  return plans;
}

/** A regular expression literal cannot hold a line separator, nor a file half a surrogate pair. */
function writableCeiling(unit: number): number {
  if (unit === 0x2028 || unit === 0x2029) return 0x2030;
  return unit >= 0xd800 && unit < 0xe000 ? 0xe000 : unit;
}
