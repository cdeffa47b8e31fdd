import { shortestLiteral } from '../../base/string-literal.ts';

/** Half a surrogate pair is not UTF-8, decoding drops a byte order mark, and the others count only at the very start. */
const needsQuoting = (text: string): boolean =>
  /\p{Cs}|^\ufeff|^\s*(#!|-->|\/\*)/u.test(text) || (/^\s*["'/<]/.test(text) && text.includes('use strict'));

/** A promise is resolved with the text's last value, and so would call its `then`. */
const mayEndInThenable = (text: string): boolean => /Proxy|(?<!\.)then\W?\s*[:(]|then\W{0,2}\s*=/.test(text);

/** What a page must inflate, after any other statement, to run `text`. */
export function runnable(text: string): string {
  const code = needsQuoting(text) ? `eval(${shortestLiteral(text)})` : text;
  return mayEndInThenable(text) ? `${code}\n;0` : code;
}
