/** Hands preprocessed tokens to the parser, and finds them again from its nodes. */
import type { AstNode } from '@shaderfrog/glsl-parser/ast/index.js';
import { parser } from '@shaderfrog/glsl-parser/index.js';
import { GolfError } from '../../base/errors.ts';
import { BUILTIN_TYPES } from '../tree/types.ts';
import { argumentsAt, type Token, tokenise } from './tokens.ts';

export type Version = 100 | 300;

const COMMON_WORDS =
  'const uniform in out inout struct precision highp mediump lowp invariant true false ' +
  'if else for while do break continue return discard';
const FIRST_TYPES = /^(void|bool|int|float|[bi]?vec.|mat.|sampler2D|samplerCube)$/;
const KEYWORDS: Record<Version, ReadonlySet<string>> = {
  100: new Set([
    ...`${COMMON_WORDS} attribute varying`.split(' '),
    ...[...BUILTIN_TYPES.keys()].filter((name) => FIRST_TYPES.test(name)),
  ]),
  300: new Set([
    ...`${COMMON_WORDS} layout centroid flat smooth switch case default`.split(' '),
    ...BUILTIN_TYPES.keys(),
  ]),
};

/** What `.length()` becomes, as the parser reads that only after a plain name. */
export const LENGTH_METHOD = 'length()';

/** Takes out what the parser cannot read: the parentheses of `.length()`, and spare semicolons at the top level. */
function simplified(tokens: readonly Token[]): Token[] {
  const kept: Token[] = [];
  let [depth, endsFunction, opensFunction] = [0, true, false];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at];
    const { text } = token;
    if (text === ';' && depth === 0 && (endsFunction || kept.at(-1)!.text === ';')) continue;
    if (text === '{' && depth === 0) opensFunction = kept.at(-1)?.text === ')';
    depth += Number(text === '{') - Number(text === '}');
    endsFunction = text === '}' && depth === 0 && opensFunction;
    const isLength = text === 'length' && [-1, 1, 2].map((step) => tokens[at + step]?.text).join('') === '.()';
    kept.push(isLength ? { ...token, text: LENGTH_METHOD } : token);
    if (isLength) at += 2;
  }
  return kept;
}

/** Gives an empty `switch` a case, as the parser wants one and browsers do not. */
function withCases(tokens: readonly Token[]): Token[] {
  const filled = [...tokens];
  for (let at = tokens.length - 1; at >= 0; at--) {
    const close = tokens[at].text === 'switch' ? argumentsAt(tokens, at + 1)?.close : undefined;
    if (close === undefined || tokens[close + 1]?.text !== '{' || tokens[close + 2]?.text !== '}') continue;
    const { offset } = tokens[at];
    filled.splice(close + 2, 0, ...tokenise('default: break;').map((token) => ({ ...token, offset })));
  }
  return filled;
}

const isSyntaxError = (error: unknown): boolean => error instanceof Error && 'location' in error;

/** The parser blames the start of a statement, which may be lines before the fault. How far it read is exact. */
function furthestRead(text: string): number {
  let furthest = 0;
  const reading = (at: number): number => ((furthest = Math.max(furthest, at)), at);
  const watched = Object.assign(new String(text), {
    charAt: (at: number) => text.charAt(reading(at)),
    charCodeAt: (at: number) => text.charCodeAt(reading(at)),
  });
  try {
    parser.parse(watched as string, { quiet: true });
  } catch (error) {
    if (!isSyntaxError(error)) throw error;
  }
  return furthest;
}

export class Syntax {
  readonly program: readonly AstNode[];
  private readonly byPosition = new Map<number, Token>();

  /** Throws a `GolfError` with an offset in the shader's text. */
  constructor(given: readonly Token[], version: Version) {
    const tokens = simplified(version === 300 ? withCases(given) : given);
    let text = '';
    for (const token of tokens) {
      this.byPosition.set(text.length, token);
      // The parser reserves the words of desktop GLSL too, so names are disguised.
      const isName = token.kind === 'word' && !KEYWORDS[version].has(token.text);
      const plain = token.kind === 'word' ? token.text.replace(LENGTH_METHOD, 'length') : token.text;
      text += `${isName ? '_' : ''}${token.hint ? '0' : token.text === '#' ? '@' : plain} `;
    }
    try {
      this.program = text ? parser.parse(text, { quiet: true, includeLocation: true }).program : [];
    } catch (error) {
      if (!isSyntaxError(error)) throw error;
      const position = furthestRead(text);
      const token = position < text.length && [...this.byPosition].findLast(([start]) => start <= position)![1];
      const problem = token ? `unexpected "${token.text}"` : 'the shader ends too soon';
      throw new GolfError(`GLSL syntax error: ${problem}.`, (token || tokens.at(-1)!).offset);
    }
  }

  /** The first token of a node. For an operation, it is the operator. */
  tokenOf(node: AstNode): Token {
    const position = (node.type === 'binary' ? node.operator : node).location?.start.offset;
    const token = position === undefined ? undefined : this.byPosition.get(position);
    return token ?? this.tokenOf((node as { left: AstNode }).left);
  }
}
