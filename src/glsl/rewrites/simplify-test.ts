import { valueOf } from '../analysis/constants.ts';
import { conditional, not, opposite } from '../tree/build.ts';
import type { Binary, Conditional, Expression } from '../tree/nodes.ts';
import { BOOL } from '../tree/types.ts';
import { replacing, rewrite } from './rewrite.ts';

const truthOf = (node: Expression): number | undefined => (node.type === BOOL ? valueOf(node)?.[0] : undefined);

function simplifyConditional({ test, consequent, alternate }: Conditional): Expression | false {
  if (truthOf(test) !== undefined) return truthOf(test) ? consequent : alternate;
  if (test.kind === 'unary') return conditional(test.operand, alternate, consequent);
  const [ifSo, ifNot] = [truthOf(consequent), truthOf(alternate)];
  return ifSo !== undefined && ifNot === 1 - ifSo && (ifSo ? test : not(test));
}

function simplifyLogic({ left, operator, right }: Binary): Expression | false {
  const neutral = { '&&': 1, '==': 1, '||': 0, '!=': 0, '^^': 0 }[operator];
  const known = [left, right].find((operand) => truthOf(operand) !== undefined);
  if (neutral === undefined || !known) return false;
  const other = known === left ? right : left;
  if (truthOf(known) === neutral) return other;
  return operator === '&&' || operator === '||' ? known === left && known : not(other);
}

/**
 * `!(a == b) && true` → `a != b` and `!c ? a : b` → `c ? b : a`
 *
 * Always safe. `!(a < b)` stays for floats, as either may be NaN.
 */
export const simplifyTest = rewrite({
  name: 'simplify-test',
  stage: 'tidy',
  on: ['unary', 'binary', 'conditional'],
  at(node, unit) {
    if (node.kind === 'unary') return replacing(unit, node, node.operator === '!' && opposite(node.operand));
    return replacing(unit, node, node.kind === 'binary' ? simplifyLogic(node) : simplifyConditional(node));
  },
});
