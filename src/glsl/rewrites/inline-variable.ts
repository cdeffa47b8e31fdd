import { rewrite } from './rewrite.ts';
import { propagating, reachOf } from './support/definitions.ts';

/**
 * `float width = size * 2.; draw(width);` → `draw(size * 2.);`
 *
 * Safe when that is the only read of the value, the value can change places with all that runs in between, and
 * nothing becomes less precise. Nothing moves into a loop, and no texture read into a branch.
 */
export const inlineVariable = rewrite({
  name: 'inline-variable',
  stage: 'tidy',
  on: ['declare', 'evaluate'],
  at(node, unit) {
    const reach = reachOf(node, unit, 1);
    return reach && ![...reach.reads.values()][0].isRepeated ? propagating(reach, unit) : undefined;
  },
});
