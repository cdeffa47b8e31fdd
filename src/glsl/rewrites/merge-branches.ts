import { isConstant } from '../analysis/constants.ts';
import { effectsOf, isPure } from '../analysis/effects.ts';
import { mayPool, precisionInPlace, precisionOf } from '../analysis/precision.ts';
import { conditional } from '../tree/build.ts';
import { mapChildren, operandsOf } from '../tree/children.ts';
import { isAlike, isSame } from '../tree/same.ts';
import { replacing, rewrite } from './rewrite.ts';

/**
 * `c ? a + x : a + y` → `a + (c ? x : y)`
 *
 * Safe when nothing in it has an effect, and both operations have one precision.
 */
export const mergeBranches = rewrite({
  name: 'merge-branches',
  stage: 'shape',
  on: ['conditional'],
  at(node, unit) {
    const { test, consequent, alternate } = node;
    const isOperation = ['binary', 'unary', 'builtin', 'construct', 'call', 'swizzle'].includes(consequent.kind);
    if (!isOperation || !isAlike(consequent, alternate) || !isPure(node, unit) || effectsOf(node, unit).isGuarded)
      return undefined;
    const [ones, others] = [operandsOf(consequent), operandsOf(alternate)];
    const different = ones.filter((operand, position) => !others[position] || !isSame(operand, others[position]));
    if (ones.length !== others.length || different.length !== 1) return undefined;
    const [one, other] = [different[0], others[ones.indexOf(different[0])]];
    const isEven =
      precisionOf(one) === precisionOf(other) ||
      consequent.kind === 'call' ||
      (consequent.type.base !== 'bool' && precisionOf(consequent) === precisionOf(alternate));
    const mayRunLate = consequent.kind === 'construct' || (!isConstant(consequent) && !isConstant(alternate));
    if (one.type !== other.type || !one.type.base || !isEven || !mayRunLate) return undefined;
    if (![one, other].every((operand) => mayPool([one, other], precisionInPlace(operand)))) return undefined;
    return replacing(
      unit,
      node,
      mapChildren(consequent, (child) => (child === one ? conditional(test, one, other) : child)),
    );
  },
});
