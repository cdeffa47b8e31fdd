/** Reads that miss in working demos, such as the first of a list that a handler has yet to fill. */
import { isPlainAssignment, keyOf, methodOf, type Node, numberOf, variableOf } from '../tree/nodes.ts';

declare module 'estree' {
  interface BaseNodeWithoutComments {
    /** Settled when it is first asked, since rewrites may then hide where the object came from. */
    followsLookup?: boolean;
  }
}

const LOOKUP_METHODS = new Set(['at', 'find', 'findLast', 'pop', 'shift', 'get']);

const isFromEnd = (key: Node): boolean =>
  key.type === 'BinaryExpression' && key.left.type === 'MemberExpression' && keyOf(key.left) === 'length';

function isLookup(node: Node): boolean {
  if (node.type !== 'MemberExpression') return LOOKUP_METHODS.has(methodOf(node)!);
  if (node.computed) return numberOf(node.property) !== undefined || isFromEnd(node.property);
  return (
    node.object.known?.allocations.some(
      ({ kind, node: made }) => kind === 'record' && made?.type === 'ObjectExpression',
    ) ?? false
  );
}

/** Whether a value that may be nullish is the result of a search, an end of a list or a key that a record lacks at first. */
function isLookedUp(node: Node): boolean {
  const writes = variableOf(node)?.writes ?? [];
  return isLookup(node) || writes.some(({ parent }) => isPlainAssignment(parent) && isLookup(parent.right));
}

/** Whether an access or a pattern takes apart such a value. */
export function followsLookup(node: Node): boolean {
  const { parent } = node;
  const isPattern = node.type.endsWith('Pattern') && isPlainAssignment(parent);
  const object = node.type === 'MemberExpression' ? node.object : isPattern ? parent.right : undefined;
  return object !== undefined && (node.followsLookup ??= isLookedUp(object));
}
