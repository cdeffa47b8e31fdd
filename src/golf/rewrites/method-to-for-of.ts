import type * as ES from 'estree';
import { ownEffects, valueOf } from '../analysis/effects.ts';
import { OBJECT } from '../analysis/value.ts';
import { block, call, literal, mention, statement } from '../tree/build.ts';
import { mix } from '../tree/hash.ts';
import { methodOf, receiverOf } from '../tree/nodes.ts';
import { isDiscarded, ownerOf, statementHolding } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';
import { isSteadyArray } from './support/arrays.ts';
import { canHoist, hoist } from './support/hoist.ts';
import { isLoopable } from './support/callbacks.ts';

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
  at(node, program) {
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
      valueOf(source).things.every((thing) => thing.kind === 'set' && !thing.escaped);
    const takesOnlyItem = valueOf(callback).things.every((thing) => (thing.node as ES.Function).params.length < 2);
    if (!takesOnlyItem || !(isSet || isSteadyArray(source, ownEffects(node))) || !canHoist(node)) return undefined;
    return () => {
      for (const read of [...hoist(program, node).reads]) program.replace(read, literal(0));
      const item = program.newVariable('item', mix(node.uid!, 22), ownerOf(node));
      const body = block([statement(call(callback, [mention(item)]))]);
      program.replace(statementHolding(node), {
        type: 'ForOfStatement',
        await: false,
        left: mention(item),
        right: receiverOf(node),
        body,
      });
    };
  },
});
