/** What analysis allows the spelling search to vary in an expression. */
import type * as ES from 'estree';
import { commute, effectsOf, isRepeatable, valueOf } from '../analysis/effects.ts';
import {
  BOOLEANS,
  FOREIGN,
  FRACTION,
  isInt32,
  isOnly,
  NEGATIVE_ZERO,
  NULLISH,
  NUMBERS,
  WHOLE,
} from '../analysis/value.ts';
import { sameTree } from '../rewrites/support/same.ts';
import { contains } from '../tree/children.ts';
import { type Node, numberOf } from '../tree/nodes.ts';
import { isTested } from '../tree/position.ts';

const SYMMETRIC = ['*', '&', '|', '^', '==', '!=', '===', '!==', '<', '>', '<=', '>='];
const COMPOUNDABLE = ['+', '-', '*', '/', '%', '**', '&', '|', '^', '<<', '>>', '>>>'];

export function commutes(node: ES.BinaryExpression): boolean {
  const { left, right, operator } = node;
  const isSum =
    operator === '+' && [left, right].every((operand) => isOnly(valueOf(operand), NUMBERS | BOOLEANS | NULLISH));
  return (isSum || SYMMETRIC.includes(operator)) && !node.invokes && commute(effectsOf(left), effectsOf(right));
}

/** A script's global may not exist yet. */
function mayFail(node: Node): boolean {
  if (node.type === 'MemberExpression' && valueOf(node.object).kinds & (NULLISH | FOREIGN)) return true;
  if (node.type === 'Identifier')
    return node.variable ? node.variable.wasGlobal : ((node.known?.kinds ?? 0) & FOREIGN) !== 0;
  return node.invokes !== undefined;
}

export function otherOperators(node: ES.BinaryExpression | ES.LogicalExpression): string[] | undefined {
  const values = [valueOf(node.left), valueOf(node.right)];
  if (node.operator === '!=' || node.operator === '!==') {
    if (!isTested(node)) return undefined;
    const areFinite = values.every(
      (value) => isOnly(value, WHOLE | FRACTION | NEGATIVE_ZERO) && value.low > -Infinity && value.high < Infinity,
    );
    return values.every(isInt32) ? ['-', '^'] : areFinite ? ['-'] : undefined;
  }
  if (node.type !== 'LogicalExpression' || node.operator === '??' || !values.every((value) => isOnly(value, BOOLEANS)))
    return undefined;
  if (!isTested(node)) return undefined;
  // `&` needs each side to be 0 or 1, which a `!=` that has become `-` is not.
  const staysBoolean = !contains(
    node,
    (inner) => inner.type === 'BinaryExpression' && otherOperators(inner) !== undefined,
  );
  return staysBoolean && effectsOf(node.right).writes === 0n && !contains(node.right, mayFail)
    ? [node.operator[0]]
    : undefined;
}

/** The operator and the other operand of `target = target op operand`. */
export function compoundOf(
  { operator, left, right }: ES.AssignmentExpression,
  maySwap: (operation: ES.BinaryExpression) => boolean,
): [operator: string, operand: ES.Expression] | undefined {
  if (operator !== '=' || right.type !== 'BinaryExpression' || !COMPOUNDABLE.includes(right.operator)) return undefined;
  if (
    left.type === 'MemberExpression'
      ? !isRepeatable(left.object) || !isRepeatable(left.property)
      : left.type !== 'Identifier'
  )
    return undefined;
  if (sameTree(left, right.left)) return [right.operator, right.right];
  return sameTree(left, right.right) && commutes(right) && maySwap(right)
    ? [right.operator, right.left as ES.Expression]
    : undefined;
}

/** `i >= 5` → `i > 4`, for whole numbers. */
export function strictBound(node: ES.BinaryExpression): number | undefined {
  const bound = numberOf(node.right);
  if (
    (node.operator !== '>=' && node.operator !== '<=') ||
    !Number.isSafeInteger(bound) ||
    !isOnly(valueOf(node.left), NUMBERS & ~FRACTION)
  )
    return undefined;
  return bound! + (node.operator === '>=' ? -1 : 1);
}

/** For `x * 0.25`, the 4 of `x / 4`, and for `x / 0.5` the 2 of `x * 2`. Only for powers of two is that exact. */
export function reciprocal({ operator, right }: ES.BinaryExpression): number | undefined {
  const factor = numberOf(right);
  return (operator === '*' || operator === '/') && [0.5, 0.25, 0.125, 0.0625].includes(factor!)
    ? 1 / factor!
    : undefined;
}
