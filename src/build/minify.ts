import { contests } from '../contest/contests.ts';
import { InputError } from './errors.ts';
import { MAX_MINIFIED_BYTES, TOO_LARGE } from './parse.ts';
import type { Program } from './program.ts';
import type { Settings } from './settings.ts';

/** The first half of the stock build, which also measures the size limit. Undefined if terser cannot read the code. */
export async function minify(program: Program, settings: Settings): Promise<string | undefined> {
  const terser = await import('terser');
  const minified = await terser
    .minify(program.plain, {
      ecma: 2018,
      toplevel: true,
      compress: { passes: 3, pure_getters: true, unsafe_arrows: true },
      mangle: { reserved: Object.keys(contests[settings.contest].globals) },
      format: { comments: false, shebang: false },
    })
    .then(
      ({ code }) => code,
      () => undefined,
    );
  if (Buffer.byteLength(minified ?? '') > MAX_MINIFIED_BYTES) throw new InputError(TOO_LARGE, program.path);
  return minified;
}
