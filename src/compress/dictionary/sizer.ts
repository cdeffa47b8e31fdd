import { fromBytes } from '../../base/bytes.ts';
import { QUOTES } from '../../base/string-literal.ts';
import { type Parse, RULE_IDS } from './parse.ts';
import { type Alphabet, tokenPlans } from './token-plans.ts';

/** A wide token costs a byte more at its separator and at each use, of which there are two or more. */
const WIDE_TOKEN_BYTES = 3;
/** A rule with no token is priced rather than forbidden, so that a search can pass through it. */
const MISSING_TOKEN_BYTES = 6;
const CACHED_ALPHABETS = 10000;
const QUOTE_CODES = QUOTES.map((quote) => quote.charCodeAt(0));

interface Prices {
  /** The unpacker's size for each number of rules. */
  readonly bytes: Uint16Array;
  /** How many of those rules then have wide tokens. */
  readonly wide: Uint8Array;
  readonly tokens: number;
}

export function alphabetOf(parse: Parse): Alphabet {
  let highest = 0;
  if (parse.counts.findLastIndex((count) => count > 0) > 127) {
    const text = fromBytes(parse.bytes.subarray(0, parse.textLength));
    for (let unit = 0; unit < text.length; unit++) highest = Math.max(highest, text.charCodeAt(unit));
  }
  return { counts: parse.counts, highest };
}

/** The size of the file that a parse would make, without writing it. */
export class Sizer {
  private readonly cache = new Map<number, Prices>();
  private readonly rulesByUses = new Uint8Array(64);
  private hash = 0;
  private current: Prices | undefined;

  constructor(private readonly parse: Parse) {}

  size(): number {
    const { parse } = this;
    const { counts } = parse;
    const escapedQuotes = Math.min(counts[QUOTE_CODES[0]], counts[QUOTE_CODES[1]], counts[QUOTE_CODES[2]]);
    const { bytes, wide } = this.prices();
    const wideTokens = wide[parse.ruleCount];
    return parse.cost + escapedQuotes + bytes[parse.ruleCount] + (wideTokens > 0 ? this.furtherUses(wideTokens) : 0);
  }

  /** How many rules can have a token. */
  tokens(): number {
    return this.prices().tokens;
  }

  private prices(): Prices {
    if (this.current && this.hash === this.parse.alphabetHash) return this.current;
    this.hash = this.parse.alphabetHash;
    this.current = this.cache.get(this.hash);
    if (this.current) return this.current;
    if (this.cache.size === CACHED_ALPHABETS) this.cache.clear();
    this.current = this.computePrices();
    this.cache.set(this.hash, this.current);
    return this.current;
  }

  private computePrices(): Prices {
    const quote = QUOTE_CODES.find((code) => this.parse.counts[code] === 0) ?? QUOTE_CODES[0];
    const bytes = Array<number>(RULE_IDS).fill(0xffff);
    const wide = Array<number>(RULE_IDS).fill(0);
    let tokens = 0;
    for (const plan of tokenPlans(alphabetOf(this.parse), quote)) {
      for (let extra = 0; extra <= plan.wide && plan.narrow + extra < RULE_IDS; extra++) {
        const rules = plan.narrow + extra;
        tokens = Math.max(tokens, rules);
        if (plan.bytes + WIDE_TOKEN_BYTES * extra >= bytes[rules]) continue;
        bytes[rules] = plan.bytes + WIDE_TOKEN_BYTES * extra;
        wide[rules] = extra;
      }
    }
    for (let rules = tokens - 1; rules >= 0; rules--) {
      if (bytes[rules + 1] < bytes[rules]) [bytes[rules], wide[rules]] = [bytes[rules + 1], 0];
    }
    for (let rules = tokens + 1; rules < RULE_IDS; rules++) {
      bytes[rules] = bytes[rules - 1] + MISSING_TOKEN_BYTES;
      wide[rules] = wide[tokens];
    }
    return { bytes: Uint16Array.from(bytes), wide: Uint8Array.from(wide), tokens };
  }

  /** What wide tokens cost beyond two uses each, when they go to the rules that match least. */
  private furtherUses(wideTokens: number): number {
    const { rules, ruleCount, matches } = this.parse;
    const { rulesByUses } = this;
    rulesByUses.fill(0);
    for (let index = 0; index < ruleCount; index++) {
      rulesByUses[Math.min(rulesByUses.length - 1, Math.max(0, matches[rules[index]] - 2))]++;
    }
    let uses = 0;
    for (let further = 0, left = wideTokens; left > 0; left -= rulesByUses[further++]) {
      uses += further * Math.min(left, rulesByUses[further]);
    }
    return uses;
  }
}
