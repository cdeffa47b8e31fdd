import { propertyName, type Scan, type ScannedNode, scanScript, stringValue } from '../rules/scan.ts';
import type { Caution } from '../target.ts';
import { type Contest, lockedGlobals } from './contests.ts';
import { takenContextCautions } from './taken-context.ts';

const EARLY_DOCUMENT_EVENTS = ['DOMContentLoaded', 'readystatechange'];

function lockedNameCautions({ globals }: Scan, contest: Contest): Caution[] {
  return lockedGlobals(contest).flatMap((name) => {
    const use = globals.find((each) => each.name === name && each.isBare && !each.isWrite);
    const message =
      `Only the live ${contest.title} site has the document in \`${name}\`: ` +
      `the shim that it offers for download has no \`${name}\`. Write \`document\` to run in both.`;
    return use ? [{ message, offset: use.offset }] : [];
  });
}

/** Whether the node listens for an event of the page's loading, other than by a global of the window. */
function awaitsLoading({ node, property }: ScannedNode, { globals }: Contest): boolean {
  const listener = node.type === 'AssignmentExpression' ? node.left : node.type === 'CallExpression' && node.callee;
  if (!listener || listener.type !== 'MemberExpression') return false;
  const { object } = listener;
  const name = object.type === 'Identifier' ? object.name : undefined;
  if (node.type === 'CallExpression')
    return propertyName(listener) === 'addEventListener' && isEarlyDocumentEvent(stringValue(node.arguments[0]));
  if (property === 'onreadystatechange') return name === 'document' || globals[name ?? ''] === 'document';
  return property === 'onload' && (globals[name ?? ''] === 'body' || propertyName(object) === 'body');
}

function isEarlyDocumentEvent(type: string | undefined): boolean {
  return type !== undefined && EARLY_DOCUMENT_EVENTS.includes(type);
}

function loadingCautions({ globals, nodes }: Scan, contest: Contest): Caution[] {
  const onWindow = globals.filter(({ name, isWrite, callArguments }) => {
    const type = name === 'addEventListener' ? stringValue(callArguments?.[0]) : undefined;
    return (name === 'onload' && isWrite) || type === 'load' || isEarlyDocumentEvent(type);
  });
  const offsets = [...onWindow, ...nodes.filter((scanned) => awaitsLoading(scanned, contest))].map(
    ({ offset }) => offset,
  );
  const message =
    `${contest.title} starts an entry once its page has loaded, so this handler is never called for that. ` +
    'Call it directly.';
  return [...new Set(offsets)].map((offset) => ({ message, offset }));
}

/** What would make golfed text behave unexpectedly in the contest's page. */
export function findCautions(text: string, contest: Contest): Caution[] {
  const scan = scanScript(text);
  return [
    ...lockedNameCautions(scan, contest),
    ...takenContextCautions(scan, contest),
    ...(contest.site === 'js1024' ? loadingCautions(scan, contest) : []),
  ];
}
