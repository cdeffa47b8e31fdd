import { rewrite } from './rewrite.ts';
import { declaresConstant, propagating, reachOf, spreading } from './support/definitions.ts';

const MOST_READS = 8;

/**
 * `float c = cos(a); vec2(c, -c)` → `vec2(cos(a), -cos(a))`
 *
 * Safe when the value has no effect, what it reads stays the same until each read, and nothing becomes less precise.
 * A repeat often packs smaller than a variable.
 */
export const repeatExpression = rewrite({
  name: 'repeat-expression',
  stage: 'shape',
  on: ['declare', 'evaluate'],
  at(node, unit) {
    if (node.kind === 'declare' && declaresConstant(node, unit)) return spreading(node, unit);
    const reach = reachOf(node, unit, MOST_READS);
    return reach && propagating(reach, unit);
  },
});
