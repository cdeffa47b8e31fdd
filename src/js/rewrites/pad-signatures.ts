import { rewrite } from './rewrite.ts';
import { pad, paddables } from './support/padding.ts';

/**
 * `f = (x) => …; g = (x, y, s) => …` → `f = (x, y, s) => …; g = (x, y, s) => …`, so that the packer stores one head
 *
 * Safe because nothing reads the added parameters. The first function of each length offers it to all shorter ones.
 */
export const padSignatures = rewrite({
  name: 'pad-signatures',
  stage: 'polish',
  needsFreshFacts: true,
  oneAtATime: true,
  on: ['ArrowFunctionExpression', 'FunctionExpression'],
  at(node, unit) {
    const functions = paddables(unit);
    const { length } = node.params;
    const shorter = functions.filter((other) => other.params.length < length);
    if (functions.find((other) => other.params.length === length) !== node || shorter.length === 0) return undefined;
    return () => shorter.forEach((other) => pad(unit, other, length));
  },
});
