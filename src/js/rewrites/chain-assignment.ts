import { isPlainAssignment, isPrimitiveLiteral, type Node } from '../tree/nodes.ts';
import { rewrite } from './rewrite.ts';
import { foldInto } from './support/folding.ts';
import { sameTree } from './support/same.ts';

/**
 * `x = 0; y = 0` → `y = x = 0`, `a.width = 480; image(480)` → `image(a.width = 480)`
 *
 * Safe when that constant is always evaluated, exactly once, and the assignment can wait until then.
 */
export const chainAssignment = rewrite({
  name: 'chain-assignment',
  stage: 'polish',
  on: ['AssignmentExpression'],
  at(node, unit) {
    let value: Node = node;
    while (isPlainAssignment(value)) value = value.right;
    const isConstant =
      isPrimitiveLiteral(value) || (value.type === 'ChoiceExpression' && value.options.every(isPrimitiveLiteral));
    return isConstant ? foldInto(node, unit, (place) => sameTree(place, value)) : undefined;
  },
});
