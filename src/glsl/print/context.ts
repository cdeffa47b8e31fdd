// A context is the least precedence that may stand at a place without parentheses, plus flags.
import { type Expression, isNegation } from '../tree/nodes.ts';

export const COMMA = 0;
export const ASSIGNMENT = 1;
export const CONDITIONAL = 2;
export const UNARY = 14;
export const POSTFIX = 15;
export const PRECEDENCE = 15;

/** Nothing reads the value. */
export const UNUSED = 16;
/** An int would do as well. */
export const CONVERTED = 32;

const LEVELS = ['||', '^^', '&&', '|', '^', '&', '== !=', '< > <= >=', '<< >>', '+ -', '* / %'];

const OPERATOR_PRECEDENCE: Readonly<Record<string, number>> = Object.fromEntries([
  [',', COMMA],
  ...LEVELS.flatMap((level, index) => level.split(' ').map((operator) => [operator, CONDITIONAL + 1 + index])),
]);

export function precedenceOf(node: Expression): number {
  if (node.kind === 'binary') return OPERATOR_PRECEDENCE[node.operator];
  if (node.kind === 'assign' || node.kind === 'conditional') return node.kind === 'assign' ? ASSIGNMENT : CONDITIONAL;
  return node.kind === 'unary' || (node.kind === 'update' && node.isPrefix) ? UNARY : POSTFIX;
}

/** The same, but for a minus that will go into the product after it. */
export const likelyPrecedenceOf = (node: Expression): number =>
  isNegation(node) && precedenceOf(node.operand) === OPERATOR_PRECEDENCE['*']
    ? OPERATOR_PRECEDENCE['*']
    : precedenceOf(node);
