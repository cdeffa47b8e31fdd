import type * as ES from 'estree';
import { mix } from '../../base/hash.ts';
import { ownEffects, valueOf } from '../analysis/effects.ts';
import { OBJECT } from '../analysis/value.ts';
import { block, call, literal, mention, statement } from '../tree/build.ts';
import { methodOf, receiverOf } from '../tree/nodes.ts';
import { isDiscarded, ownerOf, statementHolding } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';
import { isSteadyArray } from './support/arrays.ts';
import { isLoopable } from './support/callbacks.ts';
import { canHoist, hoist } from './support/hoist.ts';

/**
 * `items.forEach((item) => …)` → `for (item of items) …`
 *
 * Safe for a set, and for an array without holes that the callback leaves alone.
 */
export const methodToForOf = rewrite({
  name: 'method-to-for-of',
  stage: 'shape',
  on: ['CallExpression'],
  reshapes: true,
  crossesScopes: true,
  at(node, unit) {
    const [callback] = node.arguments;
    if (
      !['map', 'forEach'].includes(methodOf(node)!) ||
      !isDiscarded(node) ||
      node.arguments.length !== 1 ||
      !isLoopable(callback)
    )
      return undefined;
    const source = receiverOf(node);
    const isSet =
      methodOf(node) === 'forEach' &&
      valueOf(source).kinds === OBJECT &&
      valueOf(source).allocations.every((allocation) => allocation.kind === 'set' && !allocation.escaped);
    const takesOnlyItem = valueOf(callback).allocations.every(
      (allocation) => (allocation.node as ES.Function).params.length < 2,
    );
    if (!takesOnlyItem || !(isSet || isSteadyArray(source, ownEffects(node))) || !canHoist(node)) return undefined;
    return () => {
      for (const read of [...hoist(unit, node).reads]) unit.replace(read, literal(0));
      const item = unit.newVariable('item', mix(node.uid!, 22), ownerOf(node));
      const body = block([statement(call(callback, [mention(item)]))]);
      unit.replace(statementHolding(node), {
        type: 'ForOfStatement',
        await: false,
        left: mention(item),
        right: receiverOf(node),
        body,
      });
    };
  },
});
