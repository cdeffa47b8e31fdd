import { isSelfContained } from './addresses.ts';
import { type Contest, lockedGlobals } from './contests.ts';
import { PAGES } from './pages.ts';
import { patternBreaks } from './patterns.ts';
import { policyBreaks } from './policy.ts';
import { parseScript, scanScript, stringValue, syntaxProblem } from './scan.ts';

export interface RuleBreak {
  readonly rule: 'outer-page' | 'camera' | 'network' | 'syntax' | 'shim-name' | 'delivery';
  readonly message: string;
  /** Where in the checked text the rule is broken. */
  readonly offset: number;
}

const CONNECTIONS = new Set([
  'fetch',
  'XMLHttpRequest',
  'WebSocket',
  'WebTransport',
  'EventSource',
  'RTCPeerConnection',
]);

const ADDRESS = /^(https?:)?\/\/\w/i;
/** An address in a string of markup or CSS. One that is only shown, or linked to, loads nothing. */
const EMBEDDED_ADDRESS = /(\bsrc\s*=|\burl\(|@import|<link\b[^>]*\bhref\s*=)\s*["']?(https?:)?\/\/\w/i;

const UNDELIVERABLE: readonly (readonly [RegExp, string])[] = [
  // oxlint-disable-next-line no-control-regex
  [/\0/, 'a NUL byte turns into U+FFFD in the contest page'],
  [/\r/, 'a carriage return turns into a line feed in the contest page'],
  [/\n/, 'a line feed grows to two bytes in the submission form'],
  [/<\/script/i, '`</script` ends the script in the contest page'],
  [/<!--/, '`<!--` can swallow the rest of the contest page'],
];

/** What a program does that the contest forbids. Golfing does not change this, so check the readable code. */
export function checkConduct(code: string, contest: Contest): RuleBreak[] {
  const scan = scanScript(code);
  const { globals, nodes } = scan;
  const breaks = policyBreaks(scan, contest);
  const written = new Set(globals.filter((use) => use.isWrite).map((use) => use.name));
  // A script that assigns `parent` or `fetch` has made the name its own. `top` cannot be assigned.
  const uses = globals.filter((use) => use.name === 'top' || !written.has(use.name));
  for (const { name, property, callArguments, offset } of uses) {
    if (name === 'fetch' && !PAGES[contest.page].policy && isSelfContained(callArguments?.[0], scan)) continue;
    if (CONNECTIONS.has(name)) {
      breaks.push({ rule: 'network', message: `an entry may open no connection, so \`${name}\` is out`, offset });
    } else if (contest.site === 'js1k' && (name === 'parent' || (name === 'top' && property !== 'reload'))) {
      const message = `${contest.title} forbids \`${name}\`; only \`top.reload()\` may reach the outer page`;
      breaks.push({ rule: 'outer-page', message, offset });
    }
  }
  for (const { node, property, offset } of nodes) {
    if (contest.site === 'js1k' && property?.match(/^(webkit|moz)?getUserMedia$/i)) {
      breaks.push({ rule: 'camera', message: `${contest.title} forbids \`getUserMedia\``, offset });
    } else if (property === 'sendBeacon') {
      breaks.push({ rule: 'network', message: 'an entry may open no connection, so `sendBeacon` is out', offset });
    } else if (
      EMBEDDED_ADDRESS.test(stringValue(node) ?? '') ||
      (node.type === 'AssignmentExpression' && property === 'src' && ADDRESS.test(stringValue(node.right) ?? '')) ||
      (node.type === 'NewExpression' &&
        node.callee.type === 'Identifier' &&
        node.callee.name === 'Audio' &&
        ADDRESS.test(stringValue(node.arguments[0]) ?? '')) ||
      (node.type === 'ImportExpression' && !isSelfContained(node.source, scan))
    ) {
      breaks.push({ rule: 'network', message: 'an entry may load no outside resource', offset });
    }
  }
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

/** Bytes of the finished file that would not reach the judges as they are. */
export function checkDelivery(code: string): RuleBreak[] {
  return UNDELIVERABLE.flatMap(([pattern, message]): RuleBreak[] => {
    const offset = code.search(pattern);
    return offset < 0 ? [] : [{ rule: 'delivery', message, offset }];
  });
}
