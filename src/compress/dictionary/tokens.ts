import { type Alphabet, ASCII, isWide, pairEndings, type TokenPlan } from './token-plans.ts';

/** The tokens that an unpacker offers, the narrow ones first. */
export interface Tokens {
  readonly tokens: readonly string[];
  /** For a class unpacker, the regular expression that finds them. */
  readonly pattern: string;
}

export function tokensOf(plan: TokenPlan, alphabet: Alphabet, quote: number): Tokens {
  const pattern = plan.form === 'class' || plan.form === 'pairs' ? `[${plan.write()}]` : '[^]';
  const offered = new RegExp(pattern);
  const ceiling = plan.form === 'bound' ? plan.write().charCodeAt(0) : Infinity;
  const tokens = ASCII.filter(
    (code) => code < ceiling && alphabet.counts[code] === 0 && offered.test(String.fromCharCode(code)),
  )
    .sort((one, other) => Number(isWide(one, quote)) - Number(isWide(other, quote)))
    .map((code) => String.fromCharCode(code));
  if (plan.form !== 'pairs') return { tokens, pattern };
  const [prefix, ...rest] = tokens;
  const pairs = pairEndings(alphabet, quote).map((code) => prefix + String.fromCharCode(code));
  return { tokens: [...rest, ...pairs], pattern: `${/[$(-+./?[^{|]/.test(prefix) ? '\\' : ''}${prefix}.|${pattern}` };
}
