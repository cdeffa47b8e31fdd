import { effectsOf, valueOf } from '../analysis/effects.ts';
import { pathInto } from '../analysis/order.ts';
import { WEBGL_2_CONSTANTS, WEBGL_CONSTANTS } from '../analysis/webgl/constants.ts';
import { contextVersion } from '../analysis/webgl/contexts.ts';
import { literal } from '../tree/build.ts';
import { isFunction, keyOf, methodOf, type Node, receiverOf, variableOf } from '../tree/nodes.ts';
import { isCallee, isTarget } from '../tree/position.ts';
import { replacing, rewrite } from './rewrite.ts';

/** Whether the variable was read as the object of a call round this mention, and has kept its value since. */
function followsOwnCall(mention: Node): boolean {
  const variable = variableOf(mention)!;
  for (let step = mention.parent!.parent; step && !isFunction(step); step = step.parent) {
    if (step.type !== 'CallExpression' || !methodOf(step) || variableOf(receiverOf(step)) !== variable) continue;
    return pathInto(step, mention) !== undefined && !(effectsOf(step).writes & variable.bit);
  }
  return false;
}

/**
 * `gl.clear(gl.COLOR_BUFFER_BIT)` → `gl.clear(16384)`
 *
 * Safe because WebGL fixes the number, and a context that is missing throws at the call first. Where it is known not
 * to be missing, `fold-constant` does this anywhere.
 */
export const numberConstant = rewrite({
  name: 'number-constant',
  stage: 'tidy',
  on: ['MemberExpression'],
  at(node, unit) {
    const version = variableOf(node.object) && contextVersion(valueOf(node.object));
    if (!version || isTarget(node) || isCallee(node)) return undefined;
    const number = (version === 2 ? WEBGL_2_CONSTANTS : WEBGL_CONSTANTS).get(keyOf(node) ?? '');
    return replacing(unit, node, number !== undefined && followsOwnCall(node.object) && literal(number));
  },
});
