/** What can be told of a shader from its tokens alone, even if it has errors. */
import type { Span } from '../../base/span.ts';
import { linesOf, tokenise } from './tokens.ts';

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
