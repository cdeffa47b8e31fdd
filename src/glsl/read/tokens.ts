/** Splits GLSL into tokens. The parser's own preprocessor forgets where each one stood. */
import type { Hint } from '../../js/read/source.ts';

export interface Token {
  readonly text: string;
  readonly kind: 'word' | 'number' | 'symbol';
  /** Where it starts and ends in the shader's text. */
  readonly offset: number;
  readonly end: number;
  readonly startsLine: boolean;
  /** The hint that this number stands for. */
  readonly hint?: Hint;
}

const CONTINUATION = /\\(?:\r\n?|\n)/y;
const TOKEN = new RegExp(
  [
    /(?<newline>[\r\n])/,
    /(?<blank>[^\S\r\n]+|\/\/[^\r\n]*|\/\*[^]*?\*\/)/,
    /(?<word>[A-Za-z_]\w*)/,
    /(?<number>0[xX]\w*|\.?\d(?:[eE][+-]|[\w.])*)/,
    /<<=?|>>=?|\+\+|--|&&|\|\||\^\^|[-+*/%&|^<>=!]=|[^]/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/** The text with continued lines joined, and where each of its characters stood. */
function joinLines(text: string): { joined: string; offsets: number[] } {
  const offsets: number[] = [];
  for (let at = 0; at < text.length; at++) {
    CONTINUATION.lastIndex = at;
    if (text[at] === '\\' && CONTINUATION.test(text)) at = CONTINUATION.lastIndex - 1;
    else offsets.push(at);
  }
  return { joined: offsets.map((offset) => text[offset]).join(''), offsets };
}

/** All but spaces and comments. It never throws: a character that GLSL lacks is a symbol. */
export function tokenise(text: string): Token[] {
  const { joined, offsets } = joinLines(text);
  const tokens: Token[] = [];
  let startsLine = true;
  for (const { 0: found, index, groups } of joined.matchAll(TOKEN)) {
    const { newline, blank, word, number } = groups!;
    startsLine ||= newline !== undefined;
    if (newline || blank) continue;
    const kind = word ? 'word' : number ? 'number' : 'symbol';
    tokens.push({ text: found, kind, offset: offsets[index], end: offsets[index + found.length - 1] + 1, startsLine });
    startsLine = false;
  }
  return tokens;
}

/** The arguments between the parenthesis at `open` and its partner, and where that stands. */
export function argumentsAt<Item extends Token>(
  tokens: readonly Item[],
  open: number,
): { args: Item[][]; close: number } | undefined {
  const args: Item[][] = [[]];
  for (let at = open + 1, depth = 0; at < tokens.length; at++) {
    const { text } = tokens[at];
    if (depth === 0 && text === ')') return { args, close: at };
    depth += Number(text === '(') - Number(text === ')');
    if (depth === 0 && text === ',') args.push([]);
    else args.at(-1)!.push(tokens[at]);
  }
  return undefined;
}

/** The tokens of each line. */
export function linesOf(tokens: readonly Token[]): Token[][] {
  const lines: Token[][] = [];
  for (const token of tokens) {
    if (token.startsLine || lines.length === 0) lines.push([]);
    lines.at(-1)!.push(token);
  }
  return lines;
}
