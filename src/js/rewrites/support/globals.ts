import type { Unit } from '../../analysis/unit.ts';
import { isOutside, type Node } from '../../tree/nodes.ts';

/** Whether the node is this name, with the meaning that the browser gives it. */
export const isGlobal = (node: Node, name: string, unit: Unit): boolean =>
  isOutside(node, name) && !unit.traits.overwritten.has(name);
