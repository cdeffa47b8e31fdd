import { PACKED_PART, unpair } from '../../compress/pairs/wrapper.ts';
import { FRAME_HEAD, programOfBody } from '../../js/read/frame-text.ts';
import { networkBreaks } from '../rules/network.ts';
import { scanScript, syntaxProblem } from '../rules/scan.ts';
import type { RuleBreak } from '../target.ts';

export const checkConduct = (code: string): RuleBreak[] => networkBreaks(scanScript(code), { mayFetchOwnData: true });

export function checkBody(body: string, ecmaVersion: number): RuleBreak[] {
  const problem = syntaxProblem(programOfBody(body), ecmaVersion);
  if (!problem) return [];
  const offset = Math.min(problem.offset - FRAME_HEAD.length, body.length);
  return [{ rule: 'syntax', message: `this is not the body of a function: ${problem.message}`, offset }];
}

/** The site would run what looks packed even inside a string, and a text area changes some characters. */
export function checkDweet(code: string): RuleBreak[] {
  const packed = PACKED_PART.exec(code);
  const offsets: [number, string][] = [
    [
      packed && (packed[0] !== code || unpair(code) === undefined) ? packed.index : -1,
      'the site would unpack this part',
    ],
    [code.indexOf('\0'), 'a NUL cannot be posted'],
    [code.search(/\r(?!\n)/), 'a carriage return turns into a line feed in the form'],
  ];
  return offsets.flatMap(([offset, message]) => (offset < 0 ? [] : [{ rule: 'delivery', message, offset }]));
}
