import type { Facts } from '../analysis/analyse.ts';
import { Liveness } from '../analysis/liveness.ts';
import { descendants } from '../tree/children.ts';
import { type Node, variableOf } from '../tree/nodes.ts';
import { isKey, ownerOf } from '../tree/position.ts';

/** Where the program may read a name under which its venue keeps the entry itself. */
export function ownTextRead({ unit }: Facts): Node | undefined {
  const { root, traits } = unit;
  const holdsEntry = (name: string): boolean => traits.shimGlobals[name] === 'entry';
  if (!Object.keys(traits.shimGlobals).some(holdsEntry)) return undefined;
  // A script that sets the name has a variable, which starts as a copy. That matters only if the copy is read.
  const { persistent } = new Liveness(unit);
  return descendants(root).find((node) => {
    if (node.type !== 'Identifier' || !holdsEntry(node.name) || isKey(node)) return false;
    const variable = variableOf(node);
    if (variable) return variable.wasGlobal && (persistent & variable.bit) !== 0n;
    return !traits.isScript || ownerOf(node) !== root;
  });
}
