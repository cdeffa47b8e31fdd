import { preprocess } from './preprocess.ts';
import { Syntax } from './syntax.ts';
import { tokenise } from './tokens.ts';
import { Unreadable } from './unreadable.ts';

/** Throws a `GolfError`, with an offset in `text`, at a syntax error. What only a browser can judge passes. */
export function checkSyntax(text: string): void {
  try {
    const { tokens, version } = preprocess(tokenise(text));
    void new Syntax(tokens, version);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
  }
}
