import type * as ES from 'estree';
import { valueOf } from '../../analysis/effects.ts';
import { OBJECT } from '../../analysis/value.ts';
import { isOutside, plainItems, type Node } from '../../tree/nodes.ts';

/** The name and arguments of a plain call of a `Math` function. */
export function mathCall(node: Node): { name: string; args: ES.Expression[] } | undefined {
  if (
    node.type !== 'CallExpression' ||
    node.callee.type !== 'MemberExpression' ||
    !isOutside(node.callee.object, 'Math')
  )
    return undefined;
  const { kinds, things } = valueOf(node.callee);
  const args = plainItems(node.arguments);
  return kinds === OBJECT && things.length === 1 && args
    ? { name: String(things[0].name).slice('Math.'.length), args }
    : undefined;
}
