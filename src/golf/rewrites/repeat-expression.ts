import { valueOf } from '../analysis/effects.ts';
import type { Thing } from '../analysis/thing.ts';
import { FOREIGN, type Value } from '../analysis/value.ts';
import { descendants } from '../tree/children.ts';
import { rewrite } from './rewrite.ts';
import { propagation } from './support/propagation.ts';

/** Longer expressions do not pay for being repeated. */
const MOST_NODES_REPEATED = 120;

/** Whether no code can tell one of these objects from an equal one. */
function isPlainData(value: Value): boolean {
  const things = new Set(value.things);
  for (const thing of things) for (const part of thing.contents.known!.things) things.add(part);
  const isData = (thing: Thing): boolean =>
    thing.kind === 'literal' ||
    ((thing.kind === 'array' || thing.kind === 'record') && !thing.mutated && !thing.compared);
  return (
    !(value.kinds & FOREIGN) && [...things].every((thing) => isData(thing) && !(thing.contents.known!.kinds & FOREIGN))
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
  at(node, program) {
    const reads = node.left.type === 'Identifier' ? (node.left.variable?.reads.length ?? 0) : 0;
    if (reads === 0 || descendants(node.right).length * (reads - 1) > MOST_NODES_REPEATED) return undefined;
    return propagation(node, program, isPlainData(valueOf(node.right)));
  },
});
