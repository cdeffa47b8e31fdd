import type * as ES from 'estree';
import { descendants } from '../tree/children.ts';
import { isPrimitiveLiteral } from '../tree/nodes.ts';
import { rewrite } from './rewrite.ts';

/**
 * `oneOf(8, 9) * 2` → `16`
 *
 * Safe because the author allows each option, and the reference takes the same. A hint that stands alone is left
 * open for the spelling search.
 */
export const pickHint = rewrite({
  name: 'pick-hint',
  stage: 'shape',
  reshapes: true,
  oneAtATime: true,
  on: ['Literal', 'UnaryExpression'],
  at(node, unit) {
    const choice = node.parent!;
    if (choice.type !== 'ChoiceExpression') return undefined;
    const copies = descendants(unit.root).filter(
      (other) => other.type === 'ChoiceExpression' && other.key === choice.key,
    ) as (typeof choice)[];
    const mayFold = copies.some(
      ({ parent }) => parent!.type === 'BinaryExpression' && [parent!.left, parent!.right].some(isPrimitiveLiteral),
    );
    if (copies[0] !== choice || !mayFold) return undefined;
    const pick = choice.options.indexOf(node as ES.Expression);
    return () => {
      unit.picks = { ...unit.picks, [choice.key]: pick };
      for (const copy of copies) unit.replace(copy, copy.options[pick]);
    };
  },
});
