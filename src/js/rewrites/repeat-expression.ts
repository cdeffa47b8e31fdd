import type { Allocation } from '../analysis/allocation.ts';
import { valueOf } from '../analysis/effects.ts';
import { FOREIGN, type Value } from '../analysis/value.ts';
import { descendants } from '../tree/children.ts';
import { rewrite } from './rewrite.ts';
import { propagation } from './support/propagation.ts';

/** Longer expressions do not pay for being repeated. */
const MOST_NODES_REPEATED = 120;

/** Whether no code can tell one of these objects from an equal one. */
function isPlainData(value: Value): boolean {
  const allocations = new Set(value.allocations);
  for (const allocation of allocations)
    for (const part of allocation.contents.known!.allocations) allocations.add(part);
  const isData = (allocation: Allocation): boolean =>
    allocation.kind === 'literal' ||
    ((allocation.kind === 'array' || allocation.kind === 'record') && !allocation.mutated && !allocation.compared);
  return (
    !(value.kinds & FOREIGN) &&
    [...allocations].every((allocation) => isData(allocation) && !(allocation.contents.known!.kinds & FOREIGN))
  );
}

/**
 * `offset = y * 4; put(offset); put(offset + 1)` → `put(y * 4); put(y * 4 + 1)`, as repeats cost little once packed
 *
 * Safe when the expression changes nothing and is the same at every read. If it makes objects, they must never
 * be changed or compared.
 */
export const repeatExpression = rewrite({
  name: 'repeat-expression',
  stage: 'shape',
  oneAtATime: true,
  on: ['AssignmentExpression'],
  at(node, unit) {
    const reads = node.left.type === 'Identifier' ? (node.left.variable?.reads.length ?? 0) : 0;
    if (reads === 0 || descendants(node.right).length * (reads - 1) > MOST_NODES_REPEATED) return undefined;
    return propagation(node, unit, isPlainData(valueOf(node.right)));
  },
});
