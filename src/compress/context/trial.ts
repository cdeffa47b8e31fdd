/** Runs the decoder of a file that we have just written, to see what it would evaluate. */
import { runInNewContext } from 'node:vm';
import { fromBytes } from '../../base/bytes.ts';
import { isDeliverable } from '../../base/delivery.ts';

/** Globals are very slow in a `vm` context, so every short name is made a variable. */
async function evaluated(code: string, file: Uint8Array): Promise<string | undefined> {
  const names = new Set(code.match(/(?<![\w$])([a-z_$]|_\d+)(?![\w$])/gi));
  let text: string | undefined;
  const run = runInNewContext(`(function(eval,fetch,String){var ${[...names]};${code}})`);
  await run(
    (given: string) => (text = given),
    async () => ({ bytes: () => file }),
    String,
  );
  return text;
}

export async function scriptDecodesTo(file: Uint8Array, text: string): Promise<boolean> {
  const code = fromBytes(file);
  return isDeliverable(code) && (await evaluated(code, file)) === text;
}

export async function pageDecodesTo(file: Uint8Array, text: string): Promise<boolean> {
  const [, code] = /<body onload="(fetch``[^"]*)">/.exec(Buffer.from(file).toString('latin1')) ?? [];
  return code !== undefined && (await evaluated(`return ${code}`, file)) === text;
}
