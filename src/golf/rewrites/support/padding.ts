import { mention } from '../../tree/build.ts';
import { mix } from '../../tree/hash.ts';
import { type FunctionNode, isAccessor, isFunction, type Node } from '../../tree/nodes.ts';
import type { Program } from '../../tree/program.ts';
import { hasPlainParameters } from './functions.ts';

const isPaddable = (node: Node): node is FunctionNode =>
  isFunction(node) && hasPlainParameters(node) && !isAccessor(node.parent!);

/** Needs fresh facts, which list the functions. */
export const paddables = ({ setting, facts }: Program): FunctionNode[] =>
  setting.usesArguments ? [] : [...facts.routines.keys()].filter(isPaddable);

export function pad(program: Program, node: FunctionNode, length: number): void {
  const spares = Array.from({ length: length - node.params.length }, (_, order) => {
    const uid = mix(node.uid!, 70 + node.params.length + order);
    return { ...mention(program.newVariable('spare', uid, node)), uid };
  });
  program.edit(node, { params: [...node.params, ...spares] });
}
