/** A rough count of the operations in one run of a shader, for the speed guard. */
import { BUILTINS } from '../tree/builtins.ts';
import { childrenOf } from '../tree/children.ts';
import { isExpression, type Loop, type Node } from '../tree/nodes.ts';
import { sizeOf } from '../tree/types.ts';
import { isConstant, usualValueOf } from './constants.ts';
import type { Unit } from './unit.ts';

const USUAL_ROUNDS = 16;
const APPROXIMATE_FUNCTION_WORK = 4;

/** From the bound of a loop that counts from about 0, which rewrites leave as it is. */
function roundsOf({ test }: Loop, unit: Unit): number {
  const bound = test?.kind === 'binary' ? usualValueOf(test.right, unit)?.[0] : undefined;
  return bound !== undefined && bound > 1 ? bound : USUAL_ROUNDS;
}

function findWork(node: Node, unit: Unit): number {
  if (isExpression(node) && isConstant(node)) return 0;
  const inner = childrenOf(node).reduce((total, child) => total + findWork(child, unit), 0);
  switch (node.kind) {
    case 'loop':
      return inner * roundsOf(node, unit);
    case 'do':
      return inner * USUAL_ROUNDS;
    case 'call':
      return inner + unit.fact(findWork, node.callee);
    case 'binary':
      return inner + sizeOf(node.type);
    case 'builtin':
      return inner + sizeOf(node.type) * (BUILTINS.get(node.name)!.isExact ? 1 : APPROXIMATE_FUNCTION_WORK);
    default:
      return inner;
  }
}

export const workOf = (unit: Unit): number =>
  unit.root.body.reduce(
    (total, node) => total + (node.kind === 'function' && node.isEntry ? findWork(node, unit) : 0),
    0,
  );
