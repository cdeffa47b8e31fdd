import { valueOf, type Effects } from '../../analysis/effects.ts';
import type { Thing } from '../../analysis/thing.ts';
import { NULLISH, OBJECT } from '../../analysis/value.ts';
import type { Node } from '../../tree/nodes.ts';

/** The arrays that the node may be, provided that it is never anything else worth iterating, and all stay in sight. */
export function arraysOf(node: Node): Thing[] | undefined {
  const { kinds, things } = valueOf(node);
  const objects = things.filter((thing) => thing.kind !== 'literal');
  const areArrays =
    objects.length > 0 && objects.every((thing) => thing.kind === 'array' && !thing.escaped && !thing.isIterator);
  return areArrays && !(kinds & ~(OBJECT | NULLISH)) ? objects : undefined;
}

export const isChangedBy = (things: readonly Thing[], effects: Effects): boolean =>
  things.some((thing) => [...thing.bits.values()].some((bit) => effects.writes & bit));

/** Whether `map` and a loop would visit the same elements: the node is an array without holes that `during` leaves alone. */
export function isSteadyArray(node: Node, during: Effects): boolean {
  const arrays = arraysOf(node);
  return arrays !== undefined && arrays.every((thing) => !thing.holey) && !isChangedBy(arrays, during);
}

/** The length of the arrays that the node may be, if that is always the same. */
export function fixedLengthOf(node: Node): number | undefined {
  const ends = arraysOf(node)?.flatMap(({ length }) => [length.known!.low, length.known!.high]);
  return ends?.every((end) => end === ends[0]) ? ends[0] : undefined;
}
