import type { RuleBreak } from '../target.ts';
import { isSelfContained } from './addresses.ts';
import { browserUses, type GlobalUse, type Scan, type ScannedNode, stringValue } from './scan.ts';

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

function loadsFromOutside({ node, property }: ScannedNode, scan: Scan): boolean {
  return (
    EMBEDDED_ADDRESS.test(stringValue(node) ?? '') ||
    (node.type === 'AssignmentExpression' && property === 'src' && ADDRESS.test(stringValue(node.right) ?? '')) ||
    (node.type === 'NewExpression' &&
      node.callee.type === 'Identifier' &&
      node.callee.name === 'Audio' &&
      ADDRESS.test(stringValue(node.arguments[0]) ?? '')) ||
    (node.type === 'ImportExpression' && !isSelfContained(node.source, scan))
  );
}

const connection = (name: string, offset: number): RuleBreak => ({
  rule: 'network',
  message: `an entry may open no connection, so \`${name}\` is out`,
  offset,
});

/** No venue lets an entry reach the network. */
export function networkBreaks(scan: Scan, { mayFetchOwnData }: { readonly mayFetchOwnData: boolean }): RuleBreak[] {
  const fetchesOwnData = ({ name, callArguments }: GlobalUse): boolean =>
    name === 'fetch' && mayFetchOwnData && isSelfContained(callArguments?.[0], scan);
  return [
    ...browserUses(scan)
      .filter((use) => CONNECTIONS.has(use.name) && !fetchesOwnData(use))
      .map(({ name, offset }) => connection(name, offset)),
    ...scan.nodes.flatMap((scanned): RuleBreak[] => {
      const { property, offset } = scanned;
      if (property === 'sendBeacon') return [connection(property, offset)];
      const message = 'an entry may load no outside resource';
      return loadsFromOutside(scanned, scan) ? [{ rule: 'network', message, offset }] : [];
    }),
  ];
}
