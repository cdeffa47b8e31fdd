import { shortestLiteral } from '../../base/string-literal.ts';

/** Half a surrogate pair is not UTF-8, decoding drops a byte order mark, and the others count only at the very start. */
const needsQuoting = (text: string): boolean =>
  /\p{Cs}|^\ufeff|^\s*(#!|-->|\/\*)/u.test(text) || (/^\s*["'/<]/.test(text) && text.includes('use strict'));

/** What a page must inflate, after any other statement, to run `text`. */
export const runnable = (text: string): string => (needsQuoting(text) ? `eval(${shortestLiteral(text)})` : text);
