import { mention } from '../../tree/build.ts';
import { mix } from '../../tree/hash.ts';
import { type FunctionNode, isAccessor, isFunction, type Node } from '../../tree/nodes.ts';
import type { Program } from '../../tree/program.ts';
import { hasPlainParameters, keepsArity } from './functions.ts';

const isPaddable = (node: Node): node is FunctionNode =>
  isFunction(node) && hasPlainParameters(node) && !isAccessor(node.parent!);

/** Needs fresh facts, which list the functions. */
export const paddables = (program: Program): FunctionNode[] =>
  [...program.facts.routines.keys()].filter(isPaddable).filter((node) => !keepsArity(node, program));

export function pad(program: Program, node: FunctionNode, length: number): void {
  const spares = Array.from({ length: length - node.params.length }, (_, order) => {
    const uid = mix(node.uid!, 70 + node.params.length + order);
    return { ...mention(program.newVariable('spare', uid, node)), uid };
  });
  program.edit(node, { params: [...node.params, ...spares] });
}
