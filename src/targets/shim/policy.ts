import { addressStart, isSelfContained } from '../rules/addresses.ts';
import { propertyName, type Scan, type ScannedNode, stringValue } from '../rules/scan.ts';
import type { RuleBreak } from '../target.ts';
import type { Contest } from './contests.ts';
import { PAGES } from './documents.ts';

const SCRIPT_ADDRESS = /^data:(text|application)\/(java|ecma)script/i;
const EMBEDDED_SCRIPT = /<script\b[^>]*\bsrc\s*=\s*["']?data:/i;
const EMBEDDED_FONT = /@font-face[^}]*\burl\(\s*["']?data:/i;

/** A link or a new window may take a `blob:` address, since the page itself then loads nothing. */
function handsOverBlobs(scan: Scan): boolean {
  const addresses = [
    ...scan.nodes.map(({ node, property }) =>
      node.type === 'AssignmentExpression' && property === 'href' ? node.right : undefined,
    ),
    ...scan.globals.map(({ name, callArguments }) => (name === 'open' ? callArguments?.[0] : undefined)),
  ];
  return addresses.some((address) => addressStart(address, scan) === 'blob:');
}

function isInlineScript({ node, property }: ScannedNode, scan: Scan): boolean {
  if (node.type === 'ImportExpression') return isSelfContained(node.source, scan);
  if (node.type === 'AssignmentExpression' && property === 'src')
    return SCRIPT_ADDRESS.test(addressStart(node.right, scan));
  return node.type !== 'BinaryExpression' && EMBEDDED_SCRIPT.test(stringValue(node) ?? '');
}

function isInlineFont({ node }: ScannedNode, scan: Scan): boolean {
  if (node.type === 'NewExpression' && node.callee.type === 'Identifier' && node.callee.name === 'FontFace')
    return /^url\(\s*["']?data:/i.test(addressStart(node.arguments[1], scan));
  return node.type !== 'BinaryExpression' && EMBEDDED_FONT.test(stringValue(node) ?? '');
}

/** What opens no connection, and is still refused by the page's content security policy. */
export function policyBreaks(scan: Scan, contest: Contest): RuleBreak[] {
  if (!PAGES[contest.page].policy) return [];
  const mayMakeBlobs = handsOverBlobs(scan);
  const refusal = (scanned: ScannedNode): string | undefined => {
    const { node } = scanned;
    if (node.type === 'CallExpression' && propertyName(node.callee) === 'createObjectURL' && !mayMakeBlobs)
      return 'nothing from a `blob:` address. Give an image, sound or worker a `data:` address';
    if (isInlineScript(scanned, scan)) return 'no script from an address. Use `eval` or `Function`';
    return isInlineFont(scanned, scan) ? 'no font from a `data:` address. Give `FontFace` the bytes' : undefined;
  };
  return scan.nodes.flatMap((scanned): RuleBreak[] => {
    const refused = refusal(scanned);
    const message = `the ${contest.title} page's security policy loads ${refused}`;
    return refused ? [{ rule: 'network', message, offset: scanned.offset }] : [];
  });
}
