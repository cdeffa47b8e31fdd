import { operandsOf } from '../../tree/children.ts';
import type { Expression } from '../../tree/nodes.ts';
import { literalForms } from '../../tree/numbers.ts';

function ownLength(node: Expression, isConverted: boolean): number {
  switch (node.kind) {
    case 'literal':
      return literalForms(node.type, node.value, isConverted)[0].length;
    case 'hint':
      return literalForms(node.type, node.options[0], isConverted)[0].length;
    case 'name':
      return node.variable.storage === 'given' ? node.variable.name.length : 1;
    case 'construct':
      return node.type.name.length + node.args.length + 1;
    case 'builtin':
      return node.name.length + node.args.length + 1;
    case 'call':
      return node.args.length + 2;
    case 'swizzle':
      return node.lanes.length + 1;
    default:
      return 'operator' in node ? node.operator.length : 2;
  }
}

/** About how long an expression is once printed. */
export function lengthOf(node: Expression, isConverted: boolean = false): number {
  const converts = node.kind === 'construct' || (node.kind === 'unary' && isConverted);
  return operandsOf(node).reduce((total, operand) => total + lengthOf(operand, converts), ownLength(node, isConverted));
}
