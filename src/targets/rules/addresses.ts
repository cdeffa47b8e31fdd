import type { AnyNode } from 'acorn';
import { propertyName, type Scan, stringValue } from './scan.ts';

const SCHEME_MADE_BY: ReadonlyMap<string | undefined, string> = new Map([
  ['createObjectURL', 'blob:'],
  ['toDataURL', 'data:'],
]);

/** As much as is known of how an address starts. */
export function addressStart(address: AnyNode | undefined, { constants }: Scan): string {
  const seen = new Set<AnyNode>();
  let node = address;
  while (node && !seen.has(node)) {
    seen.add(node);
    if (node.type === 'CallExpression') return SCHEME_MADE_BY.get(propertyName(node.callee)) ?? '';
    if (node.type === 'BinaryExpression' && node.operator === '+') node = node.left;
    else if (node.type === 'Identifier') node = constants.get(node);
    else return stringValue(node) ?? '';
  }
  return '';
}

/** Whether an address holds its own content, so that asking for it opens no connection. */
export function isSelfContained(address: AnyNode | undefined, scan: Scan): boolean {
  return /^(data|blob):/i.test(addressStart(address, scan));
}
