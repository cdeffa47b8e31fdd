/** Applying rewrites wherever they can be applied. */
import { analyse } from '../analysis/analyse.ts';
import type { Change, Rewrite } from '../rewrites/rewrite.ts';
import { childrenOf } from '../tree/children.ts';
import type { Node } from '../tree/nodes.ts';
import { isChainLink } from '../tree/position.ts';
import type { Program } from '../tree/program.ts';

/** Told of every change that is made. */
export type Tally = (rewrite: Rewrite) => void;

/** Limits that only two rewrites undoing each other, or a huge program, would reach. */
const MOST_ANALYSES = 60;
const MOST_SWEEPS = 30;

/** Children before their parents, so that a change is seen by the node around it in the same sweep. */
export function nodesUpwards(root: Node, found: Node[] = []): Node[] {
  for (const child of childrenOf(root)) nodesUpwards(child, found);
  found.push(root);
  return found;
}

/** The change that the rewrite can make at this node, if any. */
export const changeAt = (rewrite: Rewrite, node: Node, program: Program): Change | undefined =>
  rewrite.on.includes(node.type) && !isChainLink(node) ? rewrite.at(node, program) : undefined;

function byKind(rewrites: readonly Rewrite[]): Map<string, Rewrite[]> {
  const table = new Map<string, Rewrite[]>();
  for (const rewrite of rewrites) for (const kind of rewrite.on) table.set(kind, [...(table.get(kind) ?? []), rewrite]);
  return table;
}

/** One pass over the tree. Once the facts are outdated, only the reshaping rewrite that did that may go on. */
export function sweep(program: Program, rewrites: readonly Rewrite[], tally: Tally): boolean {
  const table = byKind(rewrites);
  let reshaper: Rewrite | undefined;
  let changed = false;
  for (const node of nodesUpwards(program.root)) {
    for (const rewrite of table.get(node.type) ?? []) {
      if (changed && !program.holds(node)) break;
      const change = (reshaper ?? rewrite) === rewrite ? changeAt(rewrite, node, program) : undefined;
      if (!change) continue;
      change();
      tally(rewrite);
      changed = true;
      if (program.hasOutdatedFacts && !rewrite.reshapes) return true;
      if (rewrite.reshapes) [reshaper, program.hasOutdatedFacts] = [rewrite, true];
    }
  }
  return changed;
}

/** Applies these rewrites until none has anything left to do. The facts are fresh afterwards. */
export function settle(program: Program, rewrites: readonly Rewrite[], tally: Tally): void {
  const early = rewrites.filter((rewrite) => rewrite.needsFreshFacts);
  const local = rewrites.filter((rewrite) => !rewrite.needsFreshFacts && !rewrite.reshapes);
  const reshaping = rewrites.filter((rewrite) => !rewrite.needsFreshFacts && rewrite.reshapes);
  for (let round = 0; round < MOST_ANALYSES; round++) {
    analyse(program);
    let changed = sweep(program, early, tally);
    for (let pass = 0; pass < MOST_SWEEPS && !program.hasOutdatedFacts && sweep(program, local, tally); pass++)
      changed = true;
    if (!program.hasOutdatedFacts && !sweep(program, reshaping, tally) && !changed) return;
  }
  analyse(program);
}
