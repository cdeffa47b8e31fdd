import { isConstant } from '../analysis/constants.ts';
import { number } from '../tree/build.ts';
import { isExpression, type Node } from '../tree/nodes.ts';
import { isScalar } from '../tree/types.ts';
import { rewrite } from './rewrite.ts';

function mayFold({ parent }: Node): boolean {
  return (
    isExpression(parent) &&
    isConstant(parent) &&
    (parent.kind === 'binary' || (parent.kind === 'construct' && isScalar(parent.type)))
  );
}

/**
 * `oneOf(8., 9.) * 2.` → `16.`
 *
 * Safe because the author allows each option, and the reference takes the same. A hint that stands alone is left
 * open for the spelling search.
 */
export const pickHint = rewrite({
  name: 'pick-hint',
  stage: 'shape',
  oneAtATime: true,
  on: ['hint'],
  at(node, unit) {
    const copies = unit.nodes.filter((other) => other.kind === 'hint' && other.key === node.key) as (typeof node)[];
    if (copies[0] !== node || !copies.some(mayFold)) return undefined;
    return node.options.map((value, pick) => () => {
      unit.picks = { ...unit.picks, [node.key]: pick };
      for (const copy of copies) unit.replace(copy, number(copy.type, value));
    });
  },
});
