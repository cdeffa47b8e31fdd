import { isUtf8 } from 'node:buffer';
import { fromBytes, utf8Text } from '../../base/bytes.ts';
import { networkBreaks } from '../rules/network.ts';
import { scanScript, syntaxProblem } from '../rules/scan.ts';
import type { RuleBreak, Target } from '../target.ts';
import { plainPage, withPrelude } from './documents.ts';
import { EMPTY_FRAME, type Frame } from './frame.ts';
import { longestCode } from './html.ts';
import { lateStart } from './late-start.ts';
import type { PageVenue } from './venues.ts';
import { wrapScript } from './wrap.ts';

const ECMA_VERSION = 2025;

function checkSyntax(text: string): RuleBreak[] {
  const problem = syntaxProblem(text, ECMA_VERSION);
  return problem
    ? [{ rule: 'syntax', message: `this is not a script: ${problem.message}`, offset: problem.offset }]
    : [];
}

function checkIsText(file: Uint8Array): RuleBreak[] {
  const message = 'the file must be UTF-8 text. For any bytes, use --contest intro';
  return isUtf8(file) && !file.includes(0) ? [] : [{ rule: 'delivery', message, offset: 0 }];
}

/** A venue whose entry is a whole page. */
export function pageTarget(venue: PageVenue, frame: Frame = EMPTY_FRAME): Target {
  const { name, title, budget, compressors, isText } = venue;
  const { globals, ownPage, earlyStart, delaysLoad = false } = frame;
  return {
    name,
    title,
    budget,
    compressors,
    extension: 'html',
    unit: 'bytes',
    mayFetchItself: !isText,
    ecmaVersion: ECMA_VERSION,
    globals,
    ownPage,
    inFrame: (other) => pageTarget(venue, other),
    start: (code, sourceThrows) =>
      earlyStart ? { code, early: { message: earlyStart, offset: -1 } } : lateStart(code, sourceThrows || delaysLoad),
    assemble: ({ file, isPage, text, markup = ownPage.markup }) =>
      isPage ? file : wrapScript(fromBytes(file), text, markup, frame),
    scriptOf: (file) => longestCode(utf8Text(file)),
    measure: (file) => file.length,
    checkSource: (code) => networkBreaks(scanScript(code), { mayFetchOwnData: true }),
    checkText: checkSyntax,
    checkFile: (file) => (isText ? checkIsText(file) : []),
    cautions: () => [],
    page(content, { isReference, prelude }) {
      const page = isReference ? plainPage(utf8Text(content), frame) : content;
      return prelude === undefined ? page : withPrelude(page, prelude);
    },
  };
}
