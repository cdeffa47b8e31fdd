import type * as ES from 'estree';
import { valueOf } from '../../analysis/effects.ts';
import { OBJECT } from '../../analysis/value.ts';
import { isOutside, type Node, plainItems } from '../../tree/nodes.ts';

/** The name and arguments of a plain call of a `Math` function. */
export function mathCall(node: Node): { name: string; args: ES.Expression[] } | undefined {
  if (
    node.type !== 'CallExpression' ||
    node.callee.type !== 'MemberExpression' ||
    !isOutside(node.callee.object, 'Math')
  )
    return undefined;
  const { kinds, allocations } = valueOf(node.callee);
  const args = plainItems(node.arguments);
  return kinds === OBJECT && allocations.length === 1 && args
    ? { name: String(allocations[0].name).slice('Math.'.length), args }
    : undefined;
}
