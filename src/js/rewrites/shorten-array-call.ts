import type * as ES from 'estree';
import { isBuiltin, isPure, valueOf } from '../analysis/effects.ts';
import { isWhole } from '../analysis/value.ts';
import { array, call, member, outsideName, spread } from '../tree/build.ts';
import { isFunction, methodOf, receiverOf } from '../tree/nodes.ts';
import { isDiscarded } from '../tree/position.ts';
import { replacing, rewrite } from './rewrite.ts';
import { arraysOf } from './support/arrays.ts';
import { isOrdinaryFunction } from './support/functions.ts';
import { fieldsOf } from './support/records.ts';

function forArray(node: ES.SimpleCallExpression): ES.Expression | undefined {
  const [method, [first, second]] = [methodOf(node), node.arguments];
  if (method === 'from' && isBuiltin(receiverOf(node), 'Array') && isPure(receiverOf(node))) {
    const length = first && fieldsOf(first)?.size === 1 ? fieldsOf(first)!.get('length') : undefined;
    const takesTwo =
      second &&
      isFunction(second) &&
      second.params.length <= 2 &&
      second.params.every((param) => param.type !== 'RestElement') &&
      isOrdinaryFunction(second);
    if (!length || !isWhole(valueOf(length), 0, 2 ** 31) || node.arguments.length !== 2 || !takesTwo) return undefined;
    return call(member(array([spread(call(outsideName('Array'), [length]))]), 'map'), [second]);
  }
  const arrays = method ? arraysOf(receiverOf(node)) : undefined;
  if (!arrays) return undefined;
  if (method === 'forEach' && isDiscarded(node)) return call(member(receiverOf(node), 'map'), node.arguments);
  return method === 'slice' && !first && arrays.every((allocation) => !allocation.holey)
    ? array([spread(receiverOf(node))])
    : undefined;
}

/**
 * `items.forEach(f)` → `items.map(f)`, `items.slice()` → `[...items]`, `new Array(n)` → `Array(n)`, and
 * `Array.from({ length: n }, f)` → `[...Array(n)].map(f)`
 *
 * Safe when the receiver is known to be an array, with no holes where the two forms treat those differently.
 */
export const shortenArrayCall = rewrite({
  name: 'shorten-array-call',
  stage: 'shape',
  reshapes: true,
  crossesScopes: true,
  on: ['CallExpression', 'NewExpression'],
  at: (node, unit) =>
    replacing(
      unit,
      node,
      node.type === 'CallExpression'
        ? forArray(node)
        : isBuiltin(node.callee, 'Array') && call(node.callee as ES.Expression, node.arguments),
    ),
});
