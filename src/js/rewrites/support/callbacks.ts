import type * as ES from 'estree';
import { valueOf } from '../../analysis/effects.ts';
import { OBJECT } from '../../analysis/value.ts';
import { type Node, variableOf } from '../../tree/nodes.ts';
import { isConstant } from '../../tree/position.ts';
import { isOrdinaryFunction } from './functions.ts';

/** Whether the callback can be named afresh in each pass, and called with fewer arguments than a built-in gives. */
export function isLoopable(callback: Node | undefined): callback is ES.Expression {
  if (!callback || !(isOrdinaryFunction(callback) || (variableOf(callback) && isConstant(variableOf(callback)!))))
    return false;
  const { kinds, allocations } = valueOf(callback);
  return (
    kinds === OBJECT &&
    allocations.every(
      ({ node }) =>
        node &&
        isOrdinaryFunction(node) &&
        node.params.length <= 2 &&
        node.params.every((param) => param.type !== 'RestElement'),
    )
  );
}
