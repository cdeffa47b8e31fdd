import { isOutside, type Node } from '../../tree/nodes.ts';
import type { Program } from '../../tree/program.ts';

/** Whether the node is this name, with the meaning that the browser gives it. */
export const isGlobal = (node: Node, name: string, program: Program): boolean =>
  isOutside(node, name) && !program.setting.overwritten.has(name);
