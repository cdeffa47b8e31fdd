import { returning, statement } from '../tree/build.ts';
import { isFunction, isPrimitiveLiteral } from '../tree/nodes.ts';
import { listHolding, ownerOf } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';
import { isResultIgnored } from './support/functions.ts';

/**
 * `setInterval(() => { return draw() })` → `setInterval(() => { draw() })`, and away with a bare `return` at the end
 *
 * Safe when every call of the function is known and none uses what it returns.
 */
export const dropResult = rewrite({
  name: 'drop-result',
  stage: 'tidy',
  needsFreshFacts: true,
  reshapes: true,
  on: ['ReturnStatement'],
  at(node, unit) {
    const owner = ownerOf(node);
    const { argument } = node;
    if (!isFunction(owner) || !listHolding(node)) return undefined;
    const isLast = node.parent === owner.body && listHolding(node)!.at(-1) === node;
    // An async generator awaits what it returns, even `undefined`.
    const isAwaited = owner.async && owner.generator;
    const givesNothing = !argument || (!isAwaited && isPrimitiveLiteral(argument) && argument.value === undefined);
    if (givesNothing && isLast) return () => unit.splice(node, []);
    if (!argument) return undefined;
    if (!isResultIgnored(unit.facts.routines.get(owner))) return undefined;
    return () => unit.splice(node, isLast ? [statement(argument)] : [statement(argument), returning(null)]);
  },
});
