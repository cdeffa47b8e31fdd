import { tokenise } from '../../glsl/read/tokens.ts';

const DECLARATION = /\b(void|float|int|[biu]?vec[234]|mat[234])\s+\w+\s*[(=;]|^\s*#define\s/m;

/** Good enough to name functions and colour tokens by. What may be golfed is for the analysis to say. */
export const looksLikeGlsl = (text: string): boolean => DECLARATION.test(text);

/** What a shader's text comes to, less its comments and layout. A line break ends a directive. */
export function significantText(text: string): string {
  let isDirective = false;
  const parts = tokenise(text).map(({ text: token, startsLine, offset }, index, tokens) => {
    const endsDirective = isDirective && startsLine;
    if (startsLine) isDirective = token === '#';
    // `#define f(x)` is not `#define f (x)`.
    const isJoined = isDirective && token === '(' && tokens[index - 1].end === offset;
    return (endsDirective || (startsLine && isDirective) ? '\n' : isJoined ? '' : ' ') + token;
  });
  return parts.join('');
}
