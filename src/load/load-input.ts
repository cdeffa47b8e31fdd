/** Reads what `pack` is given: a script, a dweet or a page, plain or packed. */
import { callsFrames } from '../js/analysis/host.ts';
import { encodePage } from '../targets/page/wrap.ts';
import type { Target } from '../targets/target.ts';
import { decodeText } from './files.ts';
import { loadDweet } from './load-dweet.ts';
import { loadScript } from './load-script.ts';
import { cannotUndo, packerOfFile, unpackOwnPage } from './packed-files.ts';
import { type LoadedPage, loadPage } from './page/load-page.ts';

export type Input = Pick<LoadedPage, 'program'> & Partial<LoadedPage>;

/** No script starts with a tag. */
const isPage = (text: string, path: string): boolean =>
  /\.html?$/i.test(path) || /^\s*(<!--.*?-->\s*)*<(!doctype|[a-z?])/is.test(text);

export function loadInput(name: string, path: string, given: string | Uint8Array, target: Target): Input {
  const file = Buffer.from(given);
  const own = unpackOwnPage(file);
  if (own) {
    const { program, frame } = loadPage(
      name,
      path,
      `${own.markup.replace(/^\ufeff/, '') || '<body>'}<script>;</script>`,
      own.text,
    );
    return { program: { ...program, givenPage: { file, fetchesItself: true } }, frame };
  }
  const packer = packerOfFile(file);
  if (packer) throw cannotUndo(packer, path);
  const text = typeof given === 'string' ? given.replace(/^\ufeff/, '') : decodeText(file, path);
  if (isPage(text, path)) {
    const source = text.replaceAll('\r\n', '\n');
    const { program, frame } = loadPage(name, path, source);
    return { program: { ...program, givenPage: { file: encodePage(source.trimEnd()), fetchesItself: false } }, frame };
  }
  return { program: (callsFrames(target) ? loadDweet : loadScript)(name, path, text) };
}
