/** In GLSL a hint is a comment after a number, so that the shader is valid as it stands. */
import { InputError } from '../../base/errors.ts';
import type { Span } from '../../base/span.ts';
import { functionsOf } from '../../glsl/read/outline.ts';
import { type Token, tokenise } from '../../glsl/read/tokens.ts';
import { DEFAULT_TOLERANCE } from '../bundle/hint-calls.ts';
import { nearbyNumbers } from '../bundle/nearby-numbers.ts';
import type { Locator } from '../parse.ts';

/** Its span is the number's. */
export interface GlslHint extends Span {
  /** The function that holds it. */
  readonly owner: string;
  /** The first is the author's own. */
  readonly options: readonly string[];
}

const HINT_COMMENT = /^\/\*\s*(roughly|oneOf)\s*(?:\(([^]*)\)\s*)?\*\/$/;
const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;

type NumberType = 'int' | 'uint' | 'float';

function typeOf(number: string): NumberType | undefined {
  if (/^(0|[1-9]\d*|0x[\da-f]+)u?$/i.test(number)) return /u$/i.test(number) ? 'uint' : 'int';
  return /^((\d+\.\d*|\.\d+)(e[+-]?\d+)?|\d+e[+-]?\d+)f?$/i.test(number) ? 'float' : undefined;
}

const valueOf = (number: string): number => Number(number.replace(typeOf(number) === 'float' ? /f$/i : /u$/i, ''));

function spell(value: number, type: NumberType): string {
  if (type === 'float') return /[.e]/.test(String(value)) ? String(value) : `${value}.0`;
  return type === 'uint' ? `${value}u` : String(value);
}

/** Gives the options, or else what is wrong. */
function optionsOf(name: string, number: string, given: string | undefined, used: Set<number>): string[] | string {
  const type = typeOf(number);
  if (!type) return `${name} must come straight after a decimal number, as in \`0.25 /* roughly */\`.`;
  if (name === 'oneOf') {
    const others = given?.split(',').map((other) => other.trim());
    if (others?.every((other) => typeOf(other) === type)) return [...new Set([number, ...others])];
    return `oneOf takes the other numbers that will do, each an unsigned literal of the same type, ${type}.`;
  }
  const tolerance = given?.trim() ? Number(given) : DEFAULT_TOLERANCE;
  if (!(tolerance >= 0)) return 'roughly takes a tolerance of 0 or more, as in `0.25 /* roughly(0.1) */`.';
  const [, ...others] = nearbyNumbers(valueOf(number), tolerance, used);
  return [number, ...others.map((other) => spell(other, type))];
}

/** @param locate Takes an offset in `text`. */
export function findGlslHints(text: string, locate: Locator): GlslHint[] {
  const tokens = tokenise(text);
  const used = new Set(tokens.flatMap((token) => (typeOf(token.text) ? valueOf(token.text) : [])));
  const functions = functionsOf(text);
  return [undefined, ...tokens].flatMap((before: Token | undefined, index) => {
    const gap = before?.end ?? 0;
    const comments = [...text.slice(gap, tokens[index]?.offset).matchAll(COMMENT)];
    return comments.flatMap((comment, turn): GlslHint[] => {
      const [, name, given] = HINT_COMMENT.exec(comment[0]) ?? [];
      if (!name) return [];
      const options = optionsOf(name, turn === 0 && before ? before.text : '', given, used);
      if (typeof options === 'string') throw new InputError(options, locate(gap + comment.index));
      const owner = functions.find(({ start, end }) => start <= gap && gap < end)?.name ?? '';
      return [{ start: before!.offset, end: gap, owner, options }];
    });
  });
}
