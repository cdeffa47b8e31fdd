import { valueOf } from '../analysis/effects.ts';
import { ofConstant } from '../analysis/value.ts';
import { literal } from '../tree/build.ts';
import { isMadeNumber } from '../tree/position.ts';
import { replacing, rewrite } from './rewrite.ts';

/**
 * `alive = true; if (alive) …` → `alive = 1; if (alive) …`, and `false`, `null` and `undefined` → `0`
 *
 * Safe when, wherever this literal flows, nothing but its truth is used.
 */
export const flagToNumber = rewrite({
  name: 'flag-to-number',
  stage: 'polish',
  needsFreshFacts: true,
  reshapes: true,
  on: ['Literal'],
  at(node, unit) {
    const [allocation] = valueOf(node).allocations;
    if (allocation?.kind !== 'literal' || allocation.text !== undefined) return undefined;
    const isSafe = !allocation.inspected || (typeof node.value === 'boolean' && isMadeNumber(node));
    return replacing(unit, node, isSafe && { ...literal(node.value ? 1 : 0), known: ofConstant(node.value ? 1 : 0) });
  },
});
