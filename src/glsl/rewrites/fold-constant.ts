import { valueOf } from '../analysis/constants.ts';
import { construct, number } from '../tree/build.ts';
import { descendants } from '../tree/children.ts';
import type { Expression } from '../tree/nodes.ts';
import { isScalar, type Type, vectorOf } from '../tree/types.ts';
import { replacing, rewrite } from './rewrite.ts';
import { lengthOf } from './support/length.ts';

function constantOf(type: Type, lanes: readonly number[]): Expression {
  const scalars = lanes.map((lane) => number(vectorOf(type.base!, 1), lane));
  return isScalar(type)
    ? scalars[0]
    : construct(type, lanes.every((lane) => lane === lanes[0]) ? [scalars[0]] : scalars);
}

/**
 * `float(20) * .5` → `10.` and `vec2(.1, .3) * 2.` → `vec2(.2, .6)`
 *
 * Safe for the operations that every compiler works out alike, in 32-bit floats. It is done where it is no longer.
 */
export const foldConstant = rewrite({
  name: 'fold-constant',
  stage: 'tidy',
  on: ['unary', 'binary', 'conditional', 'construct', 'builtin', 'swizzle'],
  at(node, unit) {
    const lanes = valueOf(node);
    if (!lanes) return undefined;
    const next = constantOf(node.type, lanes);
    const gain = lengthOf(node) - lengthOf(next) || descendants(node).length - descendants(next).length;
    return replacing(unit, node, gain > 0 && next);
  },
});
