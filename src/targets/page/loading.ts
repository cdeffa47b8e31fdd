/** Finds where a program would notice being started after its page has loaded, instead of by a script element. */
import type { AnyNode } from 'acorn';
import { propertyName, type Scan, type ScannedNode, stringValue } from '../rules/scan.ts';
import type { Caution } from '../target.ts';

export const LOADING_EVENTS: readonly string[] = ['readystatechange', 'DOMContentLoaded', 'load', 'pageshow'];
export const WINDOW_NAMES: readonly string[] = ['window', 'self', 'globalThis', 'top', 'parent', 'frames'];

/** Only a document has these, and each shows how far it has loaded or which element started the program. */
const DOCUMENT_STATE = ['currentScript', 'writeln', 'onreadystatechange', 'onpageshow'];
/** The same, where the object may be the document or its body. */
const PAGE_STATE = ['readyState', 'write', 'onload', 'all', 'scripts'];
const BY_POSITION = /^(children|childNodes|childElementCount|(first|last)(Element)?Child)$/;

/** Whether an expression may be the window, the document or the body. */
function mayBePage(expression: AnyNode, scan: Scan, seen = new Set<AnyNode>()): boolean {
  if (seen.has(expression)) return false;
  seen.add(expression);
  if (expression.type === 'ThisExpression') return true;
  if (expression.type === 'AssignmentExpression') return mayBePage(expression.right, scan, seen);
  if (expression.type === 'MemberExpression')
    return ['body', 'document', 'documentElement', 'defaultView'].includes(propertyName(expression) ?? '');
  if (expression.type !== 'Identifier') return false;
  if (expression.name === 'document' || WINDOW_NAMES.includes(expression.name)) return true;
  const value = scan.constants.get(expression);
  if (value) return mayBePage(value, scan, seen);
  // Golfed text uses one name for several things.
  return scan.nodes.some(
    ({ node }) =>
      node.type === 'AssignmentExpression' &&
      node.left.type === 'Identifier' &&
      node.left.name === expression.name &&
      mayBePage(node.right, scan, seen),
  );
}

function noticed({ node, property = '' }: ScannedNode, scan: Scan): string | undefined {
  const text = stringValue(node);
  if (text !== 'load' && LOADING_EVENTS.includes(text ?? '')) return text;
  if (node.type === 'CallExpression' && stringValue(node.arguments[0]) === 'load') {
    return node.callee.type !== 'MemberExpression' || mayBePage(node.callee.object, scan) ? 'load' : undefined;
  }
  const member = node.type === 'AssignmentExpression' ? node.left : node;
  if (member.type !== 'MemberExpression') return undefined;
  const isOfPage = (PAGE_STATE.includes(property) || BY_POSITION.test(property)) && mayBePage(member.object, scan);
  return isOfPage || DOCUMENT_STATE.includes(property) ? property : undefined;
}

/** Each place that depends on the page's loading. The message is the name that it uses. */
export function loadingUses(scan: Scan): Caution[] {
  return [
    ...scan.globals
      .filter(({ name }) => name === 'onload' || name === 'onpageshow')
      .map(({ name, offset }) => ({ message: name, offset })),
    ...scan.nodes.flatMap((scanned) => {
      const message = noticed(scanned, scan);
      return message ? [{ message, offset: scanned.offset }] : [];
    }),
  ];
}
