import type * as ES from 'estree';
import { isBuiltin, isPure } from '../analysis/effects.ts';
import { call, literal, member } from '../tree/build.ts';
import { contains } from '../tree/children.ts';
import { methodOf, numberOf, receiverOf } from '../tree/nodes.ts';
import { listHolding } from '../tree/position.ts';
import { replacing, rewrite } from './rewrite.ts';

function forDrawing(node: ES.SimpleCallExpression): ES.Expression | undefined {
  const method = methodOf(node);
  if (!method || !isBuiltin(receiverOf(node), 'context2d')) return undefined;
  // A clockwise arc of a whole turn or more is a whole circle.
  if (
    method === 'arc' &&
    node.arguments.length === 5 &&
    numberOf(node.arguments[3]) === 0 &&
    numberOf(node.arguments[4]) === 2 * Math.PI
  ) {
    return call(node.callee as ES.Expression, node.arguments.with(4, literal(7)));
  }
  // On an empty path, a line starts where it ends.
  const list = node.parent!.type === 'ExpressionStatement' ? listHolding(node.parent!) : undefined;
  const before = list?.[list.indexOf(node.parent!) - 1];
  const isPathEmpty =
    before?.type === 'ExpressionStatement' &&
    methodOf(before.expression) === 'beginPath' &&
    isBuiltin(receiverOf(before.expression as ES.CallExpression), 'context2d');
  const after = list?.[list.indexOf(node.parent!) + 1];
  const drawsLine = after && contains(after, (inner) => methodOf(inner) === 'lineTo');
  return method === 'moveTo' && isPathEmpty && drawsLine && node.arguments.every(isPure)
    ? call(member(receiverOf(node), 'lineTo'), node.arguments)
    : undefined;
}

/**
 * `c.arc(x, y, r, 0, 2 * Math.PI)` → `c.arc(x, y, r, 0, 7)`, `c.beginPath(); c.moveTo(x, y)` → `…; c.lineTo(x, y)`
 *
 * Safe on the contest's context, for which the two forms are specified to draw the same.
 */
export const shortenPath = rewrite({
  name: 'shorten-path',
  stage: 'shape',
  reshapes: true,
  crossesScopes: true,
  on: ['CallExpression'],
  at: (node, program) => replacing(program, node, forDrawing(node)),
});
