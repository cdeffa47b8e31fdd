import { countedLoop } from '../analysis/control.ts';
import { effectsOf, valueOf } from '../analysis/effects.ts';
import { isWhole } from '../analysis/value.ts';
import { mention, store, update } from '../tree/build.ts';
import { numberOf } from '../tree/nodes.ts';
import { isWithin } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';

/**
 * `for (i = 0; i < n; i++) spark()` → `for (i = n; i--; ) spark()`
 *
 * Safe when only the number of passes matters, and that is a whole number which the body cannot change.
 */
export const countDown = rewrite({
  name: 'count-down',
  stage: 'polish',
  on: ['ForStatement'],
  at(node, unit) {
    const counted = countedLoop(node);
    if (!counted || numberOf(counted.start) !== 0 || !isWhole(valueOf(counted.limit), 0, 2 ** 53)) return undefined;
    const { counter, limit } = counted;
    const { reads, writes } = effectsOf(limit);
    const isOnlyCounting = counter.reads.every((read) => read.parent === node.test || isWithin(read, node.update!));
    if (!isOnlyCounting || writes !== 0n || reads & effectsOf(node).writes) return undefined;
    return () => unit.edit(node, { init: store(counter, limit), test: update('--', mention(counter)), update: null });
  },
});
