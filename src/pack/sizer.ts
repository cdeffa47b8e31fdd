import { fromBytes } from './bytes.ts';
import { QUOTES } from './literal.ts';
import { type Parse, RULE_IDS } from './parse.ts';
import { type Alphabet, tokenPlans } from './token-plans.ts';

/** Wide tokens go to the rules used least: two uses and a separator. */
const WIDE_TOKEN_BYTES = 3;
/** A rule with no token is priced rather than forbidden, so that a search can pass through it. */
const MISSING_TOKEN_BYTES = 6;
const CACHED_ALPHABETS = 20000;
const QUOTE_CODES = QUOTES.map((quote) => quote.charCodeAt(0));

interface Prices {
  /** The unpacker's size for each number of rules. */
  readonly bytes: number[];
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
  private hash = 0;
  private current: Prices | undefined;

  constructor(private readonly parse: Parse) {}

  size(): number {
    const { parse } = this;
    const { counts } = parse;
    const escapedQuotes = Math.min(counts[QUOTE_CODES[0]], counts[QUOTE_CODES[1]], counts[QUOTE_CODES[2]]);
    return parse.cost + escapedQuotes + this.prices().bytes[parse.ruleCount];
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
    let tokens = 0;
    for (const plan of tokenPlans(alphabetOf(this.parse), quote)) {
      tokens = Math.max(tokens, plan.narrow + plan.wide);
      for (let wide = 0; wide <= plan.wide; wide++) {
        bytes[plan.narrow + wide] = Math.min(bytes[plan.narrow + wide], plan.bytes + WIDE_TOKEN_BYTES * wide);
      }
    }
    for (let rules = tokens - 1; rules >= 0; rules--) bytes[rules] = Math.min(bytes[rules], bytes[rules + 1]);
    for (let rules = tokens + 1; rules < RULE_IDS; rules++) bytes[rules] = bytes[rules - 1] + MISSING_TOKEN_BYTES;
    return { bytes, tokens };
  }
}
