import type * as ES from 'estree';
import { effectsOf, isRepeatable } from '../analysis/effects.ts';
import { FRESH } from '../analysis/locations.ts';
import { writesBetween } from '../analysis/order.ts';
import { mention, store } from '../tree/build.ts';
import { contains, descendants, ownNodes } from '../tree/children.ts';
import { mix } from '../tree/hash.ts';
import { isFunction, type Node } from '../tree/nodes.ts';
import { isCallee, isInParameters, isTarget, listHolding, ownerOf, statementHolding } from '../tree/position.ts';
import { rewrite } from './rewrite.ts';
import { sameTree } from './support/same.ts';

/** Shorter expressions cost less to repeat than to name. */
const FEWEST_NODES = 4;
/** How many statements away a repeat is looked for. */
const REACH = 30;

/** Whether `first` has always run, with the same result, by the time that `later` does. */
function covers(first: Node, later: Node): boolean {
  const writes = writesBetween(first, later);
  return writes !== undefined && !(writes & effectsOf(first).reads & ~FRESH);
}

/**
 * `plot(size / 2 + x, size / 2 + y)` → `plot((t = size / 2) + x, t + y)`
 *
 * Safe when the first always runs before the others, changes nothing, and would give the same value there.
 */
export const shareExpression = rewrite({
  name: 'share-expression',
  stage: 'polish',
  oneAtATime: true,
  on: ['BinaryExpression', 'CallExpression', 'MemberExpression'],
  at(node, program) {
    if (
      isTarget(node) ||
      isCallee(node) ||
      isInParameters(node) ||
      program.setting.hasFixedScopes ||
      descendants(node).length < FEWEST_NODES
    )
      return undefined;
    const isRepeat = (other: Node): boolean =>
      other !== node && other.type === node.type && sameTree(other, node) && !isTarget(other) && !isCallee(other);
    const holder = statementHolding(node);
    const list = listHolding(holder)!;
    const nearby = list.slice(Math.max(0, list.indexOf(holder) - REACH), list.indexOf(holder) + REACH);
    const repeats = nearby.flatMap((step) => (isFunction(step) ? [] : ownNodes(step))).filter(isRepeat);
    const covered =
      repeats.length > 0 && isRepeatable(node) && !contains(node, isFunction)
        ? repeats.filter((other) => covers(node, other))
        : [];
    if (covered.length === 0 || repeats.some((other) => covers(other, node))) return undefined;
    return () => {
      const shared = program.newVariable('shared', mix(node.uid!, 60), ownerOf(node));
      for (const other of covered) program.replace(other, mention(shared));
      program.replace(node, { ...store(shared, node as ES.Expression), uid: shared.uid });
    };
  },
});
