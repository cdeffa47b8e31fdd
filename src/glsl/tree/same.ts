import { operandsOf } from './children.ts';
import type { Expression } from './nodes.ts';

/** What tells an expression from others of its kind and type, apart from its operands. */
function labelOf(node: Expression): unknown {
  switch (node.kind) {
    case 'literal':
      return node.value;
    case 'hint':
      return node.key;
    case 'name':
      return node.variable;
    case 'update':
      return node.operator + node.isPrefix;
    case 'builtin':
      return node.name;
    case 'call':
      return node.callee;
    case 'swizzle':
      return node.lanes.join();
    case 'field':
      return node.field;
    default:
      return 'operator' in node && node.operator;
  }
}

/** Whether the two do the same to their operands. */
export const isAlike = (one: Expression, other: Expression): boolean =>
  one.kind === other.kind && one.type === other.type && labelOf(one) === labelOf(other);

export function isSame(one: Expression, other: Expression): boolean {
  if (!isAlike(one, other)) return false;
  const [operands, others] = [operandsOf(one), operandsOf(other)];
  return operands.length === others.length && operands.every((operand, at) => isSame(operand, others[at]));
}
