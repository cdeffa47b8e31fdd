import type * as ES from 'estree';
import { binary, literal } from '../tree/build.ts';
import { isPrimitiveLiteral, stringOf } from '../tree/nodes.ts';
import { replacing, rewrite } from './rewrite.ts';
import { template, templateParts } from './support/templates.ts';

/**
 * `"hsl(" + 120 + ","` → `"hsl(120,"`, and the same inside templates
 *
 * Always safe: a literal has only one text.
 */
export const joinStrings = rewrite({
  name: 'join-strings',
  stage: 'tidy',
  on: ['BinaryExpression', 'TemplateLiteral'],
  at(node, unit) {
    if (node.type === 'TemplateLiteral') {
      if (node.parent!.type === 'TaggedTemplateExpression') return undefined;
      if (node.expressions.length > 0 && !node.expressions.some(isPrimitiveLiteral)) return undefined;
      return replacing(unit, node, template(templateParts(node)));
    }
    const { left, right, operator } = node;
    if (operator !== '+' || !isPrimitiveLiteral(right)) return undefined;
    if (isPrimitiveLiteral(left) && (stringOf(left) ?? stringOf(right)) !== undefined) {
      return replacing(unit, node, literal(`${left.value}${right.value}`));
    }
    const isOpenEnded = left.type === 'BinaryExpression' && left.operator === '+' && stringOf(left.right) !== undefined;
    return replacing(
      unit,
      node,
      isOpenEnded && binary(left.left as ES.Expression, '+', literal(`${stringOf(left.right)}${right.value}`)),
    );
  },
});
