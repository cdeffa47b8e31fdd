import { valueOf } from '../analysis/effects.ts';
import { BOOLEANS, FOREIGN, NULL, NULLISH, NUMBERS, OBJECT, STRINGS, UNDEFINED } from '../analysis/value.ts';
import { rewrite } from './rewrite.ts';

/** The types that `==` never converts between. A foreign value may be a BigInt or a symbol, so it is none of them. */
const TYPES = [NUMBERS, STRINGS, BOOLEANS, OBJECT];

function convertsNothing(left: number, right: number): boolean {
  if ((left & NULL && right & UNDEFINED) || (left & UNDEFINED && right & NULL)) return false;
  const [first, second] = [left & ~NULLISH, right & ~NULLISH];
  if (first === 0 || second === 0) return !((first | second) & FOREIGN);
  return TYPES.some((type) => !((first | second) & ~type));
}

/**
 * `a === b` → `a == b`
 *
 * Safe when the operands can never be of two types that `==` would convert between.
 */
export const loosenEquality = rewrite({
  name: 'loosen-equality',
  stage: 'tidy',
  on: ['BinaryExpression'],
  at(node, unit) {
    if (node.operator !== '===' && node.operator !== '!==') return undefined;
    if (!convertsNothing(valueOf(node.left).kinds, valueOf(node.right).kinds)) return undefined;
    return () => unit.edit(node, { operator: node.operator === '===' ? '==' : '!=' });
  },
});
