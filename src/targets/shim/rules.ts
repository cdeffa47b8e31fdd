import { networkBreaks } from '../rules/network.ts';
import { browserUses, parseScript, type Scan, scanScript, syntaxProblem } from '../rules/scan.ts';
import type { RuleBreak } from '../target.ts';
import { type Contest, lockedGlobals } from './contests.ts';
import { PAGES } from './documents.ts';
import { patternBreaks } from './patterns.ts';
import { policyBreaks } from './policy.ts';

function js1kBreaks(scan: Scan, { title }: Contest): RuleBreak[] {
  return [
    ...browserUses(scan)
      .filter(({ name, property }) => name === 'parent' || (name === 'top' && property !== 'reload'))
      .map(({ name, offset }): RuleBreak => ({
        rule: 'outer-page',
        message: `${title} forbids \`${name}\`; only \`top.reload()\` may reach the outer page`,
        offset,
      })),
    ...scan.nodes
      .filter(({ property }) => property?.match(/^(webkit|moz)?getUserMedia$/i))
      .map(({ offset }): RuleBreak => ({ rule: 'camera', message: `${title} forbids \`getUserMedia\``, offset })),
  ];
}

/** What a program does that the contest forbids. Golfing does not change this, so check the readable code. */
export function checkConduct(code: string, contest: Contest): RuleBreak[] {
  const scan = scanScript(code);
  const breaks = [
    ...policyBreaks(scan, contest),
    ...networkBreaks(scan, { mayFetchOwnData: !PAGES[contest.page].policy }),
    ...(contest.site === 'js1k' ? js1kBreaks(scan, contest) : []),
  ];
  return breaks.sort((one, other) => one.offset - other.offset);
}

/** What golfing should have removed: syntax that is too new, and writes to a name that the site locks. */
export function checkGolfed(text: string, contest: Contest): RuleBreak[] {
  const problem = syntaxProblem(text, contest.ecmaVersion);
  const breaks: RuleBreak[] = [];
  if (problem) {
    const message = parseScript(text)
      ? `${contest.title} allows no syntax newer than ES${contest.ecmaVersion}`
      : `this is not a script: ${problem.message}`;
    breaks.push({ rule: 'syntax', message, offset: problem.offset });
  }
  const scan = scanScript(text);
  breaks.push(...patternBreaks(scan, contest));
  for (const name of lockedGlobals(contest)) {
    const write = scan.globals.find((use) => use.name === name && use.isWrite);
    const message = `the ${contest.title} site does not let an entry overwrite \`${name}\``;
    if (write) breaks.push({ rule: 'shim-name', message, offset: write.offset });
  }
  return breaks;
}

/**
 * Whether the page would go wrong on this text as it stands, but not on `eval` of it. JS1024's trial run would run it,
 * or a part of it, twice. Elsewhere it may declare a name that the page has declared.
 */
export function needsEval(text: string, contest: Contest): boolean {
  if (contest.site === 'js1024') return text.includes('eval');
  const { declared } = PAGES[contest.page];
  return declared.length > 0 && scanScript(text).lexicalNames.some((name) => declared.includes(name));
}
