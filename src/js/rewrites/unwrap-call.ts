import { valueOf } from '../analysis/effects.ts';
import { writesBetween } from '../analysis/order.ts';
import { mention } from '../tree/build.ts';
import { type Node, statementsOf, variableOf } from '../tree/nodes.ts';
import { definitionOf, isConstant, isWithin } from '../tree/position.ts';
import { replacing, rewrite } from './rewrite.ts';
import { isOrdinaryFunction, isResultIgnored } from './support/functions.ts';

/**
 * `requestAnimationFrame(() => draw())` → `requestAnimationFrame(draw)`
 *
 * Safe when `draw` is set by then and takes no arguments, and nothing uses the wrapper's result or identity.
 */
export const unwrapCall = rewrite({
  name: 'unwrap-call',
  stage: 'shape',
  reshapes: true,
  on: ['ArrowFunctionExpression'],
  at(node, unit) {
    const [only, ...others] = statementsOf(node.body);
    const call =
      only?.type === 'ExpressionStatement' && others.length === 0 && !node.async ? only.expression : undefined;
    const name = call?.type === 'CallExpression' && call.arguments.length === 0 ? variableOf(call.callee) : undefined;
    const definition = name && isConstant(name) ? definitionOf(name) : undefined;
    const takesNothing = (callee: Node): boolean => isOrdinaryFunction(callee) && callee.params.length === 0;
    if (!definition || !takesNothing(definition.right) || node.params.length > 0) return undefined;
    const isSet =
      definition.right !== node && (isWithin(node, definition.right) || writesBetween(definition, node) !== undefined);
    const [allocation] = valueOf(node).allocations;
    const isPlain = allocation && !allocation.compared && !allocation.mutated && isResultIgnored(allocation.routine);
    return replacing(unit, node, isSet && isPlain && mention(name!));
  },
});
