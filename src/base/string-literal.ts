/** In the order that the packer prefers them. */
export const QUOTES = ["'", '"', '`'];

const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r' };

/** The shortest deliverable way to write `text` between two of `quote`, in ES2018. */
export function escapeText(text: string, quote: string): string {
  return text.replace(/[\\'"`$<\p{Cc}\p{Cs}\u2028\u2029]/gu, (character: string, at: number): string => {
    if (character === '\\' || character === quote) return `\\${character}`;
    if (character === '$') return quote === '`' && text[at + 1] === '{' ? '\\$' : '$';
    if (character === '\0') return /\d/.test(text.charAt(at + 1)) ? '\\x00' : '\\0';
    if (character > '\xff') return `\\u${character.charCodeAt(0).toString(16)}`;
    if (character === '<') return /^(\/script|!--)/i.test(text.slice(at + 1, at + 8)) ? '<\\' : '<';
    return SHORT_ESCAPES[character] ?? character;
  });
}

export const quoteText = (text: string, quote: string): string => quote + escapeText(text, quote) + quote;

/** The string literal with the fewest escapes, by the earliest of `quotes` if there is a tie. */
export const shortestLiteral = (text: string, quotes: readonly string[] = QUOTES): string =>
  quotes
    .map((quote) => quoteText(text, quote))
    .reduce((best, literal) => (literal.length < best.length ? literal : best));
