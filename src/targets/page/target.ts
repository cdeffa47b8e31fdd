import { isUtf8 } from 'node:buffer';
import { fromBytes, utf8Text } from '../../base/bytes.ts';
import type { OwnPage } from '../../js/analysis/host.ts';
import { scriptLiteral } from '../escape.ts';
import { networkBreaks } from '../rules/network.ts';
import { scanScript, syntaxProblem } from '../rules/scan.ts';
import type { RuleBreak, Target } from '../target.ts';
import { longestCode } from './html.ts';
import type { PageVenue } from './venues.ts';
import { BYTE_ORDER_MARK, wrapScript } from './wrap.ts';

const ECMA_VERSION = 2025;
const EMPTY_PAGE: OwnPage = { markup: '', isEmpty: true, ids: [], canvasIds: [], words: [], hasOpaqueCode: false };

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

/** Like an entry, it has no doctype. The script is made by another, so that it can hold any text and starts on line 1. */
function plainPage(code: string): string {
  const script = `Object.assign(document.createElement('script'), { text: ${scriptLiteral(code)} })`;
  return `${BYTE_ORDER_MARK}<body><script>document.currentScript.replaceWith(${script})</script>`;
}

/** A venue whose entry is a whole page. */
export function pageTarget({ name, title, budget, compressors, isText }: PageVenue): Target {
  return {
    name,
    title,
    budget,
    compressors,
    extension: 'html',
    unit: 'bytes',
    mayFetchItself: !isText,
    ecmaVersion: ECMA_VERSION,
    globals: {},
    ownPage: EMPTY_PAGE,
    assemble: ({ file, isPage, text, markup = '' }) => (isPage ? file : wrapScript(fromBytes(file), text, markup)),
    scriptOf: (file) => longestCode(utf8Text(file)),
    measure: (file) => file.length,
    checkSource: (code) => networkBreaks(scanScript(code), { mayFetchOwnData: true }),
    checkText: checkSyntax,
    checkFile: (file) => (isText ? checkIsText(file) : []),
    cautions: () => [],
    page: (content, { isReference }) => (isReference ? plainPage(utf8Text(content)) : content),
  };
}
