import type { Program as Tree } from 'acorn';
import { InputError, type SourcePlace } from '../base/errors.ts';
import { lineTable, placeInText } from '../base/lines.ts';
import { unpair } from '../compress/pairs/wrapper.ts';
import { FRAME_HEAD, programOfBody } from '../js/read/frame-text.ts';
import { FRAME_HOOK } from '../js/tree/frame.ts';
import type { Program } from '../pipeline/program.ts';
import { browserUses, scanScript } from '../targets/rules/scan.ts';
import { parseCode, parseWhole } from './parse.ts';
import { locator, scriptProgram } from './script-program.ts';

/** Parsed alone, so that it cannot close the function that is put round it. */
function parseBody(body: string, file: string): Tree {
  try {
    return parseCode(`;${body}`, (offset) => placeInText(file, body, Math.max(0, offset - 1)), {
      allowReturnOutsideFunction: true,
    });
  } catch (error) {
    if (!(error instanceof InputError) || !error.problem.includes('sourceType: module')) throw error;
    throw new InputError('this is a module, and `pack` takes the body of a dweet. Use `kilogolf build`.', error.where);
  }
}

/** Makes a program of the body of an existing dweet. One that is packed is unpacked, without running it. */
export function loadDweet(name: string, path: string, given: string): Program {
  const body = unpair(given);
  if (body === undefined) {
    throw new InputError(
      'this dweet is packed in a way that only running it would undo. Give its unpacked text.',
      path,
    );
  }
  if (body.includes(FRAME_HOOK)) {
    throw new InputError('this is the reference of a dweet, and `pack` takes a body. Use `kilogolf build`.', path);
  }
  const file = body === given ? path : `${path} (unpacked)`;
  if (parseBody(body, file).body.every(({ type }) => type === 'EmptyStatement')) {
    throw new InputError('the dweet is empty: there is no code to pack.', path);
  }
  const code = programOfBody(body);
  const inBody = (offset: number): number => Math.max(0, Math.min(offset - FRAME_HEAD.length, body.length));
  const place = (offset: number): SourcePlace => placeInText(file, body, inBody(offset));
  const tree = parseWhole(code, 'script', file, place);
  const ownText = browserUses(scanScript(code)).find((use) => use.name === 'code');
  if (ownText) {
    throw new InputError('this dweet reads its own text from `code`, so any change would show.', place(ownText.offset));
  }

  const locate = locator(tree, place);
  return scriptProgram(
    {
      name,
      path,
      code,
      sources: new Map([[file, body]]),
      reference: () => body,
      locate,
      locateInReference(line, column) {
        const offset = lineTable(body).offsetOf(line, column);
        return offset === undefined ? undefined : locate(FRAME_HEAD.length + offset);
      },
    },
    tree,
  );
}
