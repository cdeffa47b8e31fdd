import { freeNames } from '../free-names.ts';

/** The names of the unpacker's two variables: the text being expanded, and the token in hand. */
export type Variables = readonly [text: string, token: string];

// The data is the text, then each rule as its token and its definition. Splitting at a token leaves the last rule's
// definition as the last part, so the rules are stored in the reverse of the order that the loop meets their tokens.
const expandAndRun = ([text, token]: Variables): string =>
  `with(${text}.split(${token}))${text}=join(pop());eval(${text})`;

/** Expands the leftmost token that the pattern finds, until there is none. */
export const classUnpacker = (data: string, pattern: string, [text, token]: Variables): string =>
  `for(${text}=${data};${token}=/${pattern}/.exec(${text});)${expandAndRun([text, token])}`;

/** Expands each token of a list. Smallest for ten rules or fewer. */
export const listUnpacker = (data: string, tokens: string, [text, token]: Variables): string =>
  `${text}=${data};for(${token} of${tokens})${expandAndRun([text, token])}`;

/**
 * Walks the data itself, and expands each character below `bound`; a token that is met again changes nothing.
 * With `shift` the rules come before the text instead, each as its definition and then its token.
 */
export const boundUnpacker = (data: string, bound: string, take: 'pop' | 'shift', [text, token]: Variables): string =>
  `for(${token} of ${text}=${data})with(${text}.split(${token}))` +
  `${text}=${token}<${bound}&&join(${take}())||${text};eval(${text})`;

export const BOUND_UNPACKER_BYTES = boundUnpacker("''", "' '", 'shift', ['_', '$']).length;
export const CLASS_UNPACKER_BYTES = classUnpacker("''", '[]', ['_', '$']).length;
export const LIST_UNPACKER_BYTES = listUnpacker("''", "''", ['_', '$']).length;

export function chooseVariables(text: string, reservedNames: readonly string[]): Variables {
  const [first, second] = freeNames(2, text, reservedNames);
  return [first, second];
}
