import { definitionIn } from '../tree/nodes.ts';
import { rewrite } from './rewrite.ts';
import { propagating, reachOf } from './support/definitions.ts';
import { lengthOf } from './support/length.ts';

/**
 * `vec3 b = a; dot(b, b)` → `dot(a, a)`
 *
 * Safe when neither variable changes before the last read of the copy, and nothing becomes less precise.
 */
export const propagateCopy = rewrite({
  name: 'propagate-copy',
  stage: 'tidy',
  on: ['declare', 'evaluate'],
  at(node, unit) {
    const value = definitionIn(node)?.value;
    const reach = value?.kind === 'name' && lengthOf(value) === 1 ? reachOf(node, unit) : undefined;
    return reach && propagating(reach, unit);
  },
});
