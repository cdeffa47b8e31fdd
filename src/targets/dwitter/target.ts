import { fromBytes, toBytes, utf8Text } from '../../base/bytes.ts';
import { codePointsIn, shortestForm } from '../../compress/pairs/pairs.ts';
import { PACKED_PART, unpair } from '../../compress/pairs/wrapper.ts';
import type { Host } from '../../js/analysis/host.ts';
import { bodyOfProgram } from '../../js/read/frame-text.ts';
import { FRAME_HOOK, TIME } from '../../js/tree/frame.ts';
import type { Target } from '../target.ts';
import { CANVAS_SIZE, dweetPage } from './page.ts';
import { checkBody, checkConduct, checkDweet } from './rules.ts';

const ECMA_VERSION = 2025;

/** The names that the page goes on using while a dweet plays. */
const PAGE_NAMES =
  'frame time FPS playing loop stats epsilon nextFrameMs userFunction recording lastError displayError ' +
  'FRAME_JMP FRAME_END FRAME_DIE';

const GLOBALS: Host['globals'] = {
  c: 'canvas',
  x: 'context2d',
  S: 'Math.sin',
  C: 'Math.cos',
  T: 'Math.tan',
  R: 'rgba',
  u: 'entry',
  code: 'entry',
  [TIME]: 'other',
  [FRAME_HOOK]: 'frames',
  ...Object.fromEntries(PAGE_NAMES.split(' ').map((name) => [name, 'shared'])),
};

/** Other tools leave the frame hook in. What they make counts as the body that it stands for. */
const withoutHook = (text: string): string =>
  bodyOfProgram(text)
    ?.map(([part]) => part)
    .join('') ?? text;

function scriptOf(file: Uint8Array): string {
  const code = utf8Text(file);
  return unpair(code) ?? code;
}

export const dwitter: Target = {
  name: 'dwitter',
  title: 'Dwitter',
  extension: 'js',
  unit: 'code points',
  budget: 140,
  ecmaVersion: ECMA_VERSION,
  globals: GLOBALS,
  canvasSize: CANVAS_SIZE,
  compressors: ['none', 'pairs'],
  assemble({ file, text }) {
    const body = withoutHook(text);
    if (body !== text) return toBytes(shortestForm(body).code);
    // A body needs no string round it to be delivered, and could not `return` from one.
    return PACKED_PART.test(fromBytes(file)) && scriptOf(file) === text ? file : toBytes(text);
  },
  scriptOf,
  measure: (file) => codePointsIn(withoutHook(utf8Text(file)).replaceAll('\r\n', '\n')),
  checkSource: checkConduct,
  checkText: (text) => checkBody(text, ECMA_VERSION),
  checkFile: (file) => checkDweet(utf8Text(file)),
  cautions: () => [],
  page: (content, options) => dweetPage(utf8Text(content), options),
  playerPage: (title, file) => dweetPage(utf8Text(file), { title }),
};
