/** What can be told of a shader from its tokens alone, even if it has errors. */
import type { Span } from '../../base/span.ts';
import { argumentsAt, linesOf, tokenise } from './tokens.ts';

export interface NamedSpan extends Span {
  readonly name: string;
}

/** Each function, from its return type to its closing brace. */
export function functionsOf(text: string): NamedSpan[] {
  const tokens = linesOf(tokenise(text)).flatMap((line) => (line[0].text === '#' ? [] : line));
  const functions: NamedSpan[] = [];
  let [depth, first] = [0, 0];
  tokens.forEach((token, at) => {
    depth = Math.max(0, depth + Number(token.text === '{') - Number(token.text === '}'));
    if (depth > 0 || (token.text !== ';' && token.text !== '}')) return;
    const head = tokens.slice(first, at);
    const isFunction = head[head.findIndex((each) => each.text === '{') - 1]?.text === ')';
    const name = head[head.findIndex((each) => each.text === '(') - 1];
    if (isFunction && name) functions.push({ name: name.text, start: head[0].offset, end: token.end });
    first = at + 1;
  });
  return functions;
}

export interface HintCall extends Span {
  readonly name: 'roughly' | 'oneOf';
  /** The text of each argument, without spaces or comments. */
  readonly args: readonly string[];
}

/** The calls of `roughly` and `oneOf`, in macros too. A shader that defines a function of that name has none of it. */
export function hintCallsOf(text: string): HintCall[] {
  const tokens = tokenise(text);
  const own = functionsOf(text).map(({ name }) => name);
  return tokens.flatMap(({ text: name, offset }, at): HintCall[] => {
    if ((name !== 'roughly' && name !== 'oneOf') || own.includes(name) || tokens[at + 1]?.text !== '(') return [];
    const call = argumentsAt(tokens, at + 1);
    const args = call?.args.map((arg) => arg.map((token) => token.text).join('')) ?? [];
    return call ? [{ name, start: offset, end: tokens[call.close].end, args: args.join('') ? args : [] }] : [];
  });
}
