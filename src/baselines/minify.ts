import { InputError } from '../base/errors.ts';
import { MAX_MINIFIED_BYTES, TOO_LARGE } from '../load/parse.ts';
import type { Program } from '../pipeline/program.ts';
import { type Settings, targetOf } from '../pipeline/settings.ts';

/** The first half of the stock build, which also measures the size limit. Undefined if terser cannot read the code. */
export async function minify(program: Program, settings: Settings): Promise<string | undefined> {
  const terser = await import('terser');
  const minified = await terser
    .minify(program.plain, {
      ecma: 2018,
      // A page's markup may call the script's globals.
      toplevel: !targetOf(settings).ownPage?.words.length,
      compress: { passes: 3, pure_getters: true, unsafe_arrows: true },
      mangle: { reserved: Object.keys(targetOf(settings).globals) },
      format: { comments: false, shebang: false },
    })
    .then(
      ({ code }) => code,
      () => undefined,
    );
  if (Buffer.byteLength(minified ?? '') > MAX_MINIFIED_BYTES) throw new InputError(TOO_LARGE, program.path);
  return minified;
}
