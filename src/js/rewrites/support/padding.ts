import { mix } from '../../../base/hash.ts';
import type { Unit } from '../../analysis/unit.ts';
import { mention } from '../../tree/build.ts';
import { type FunctionNode, isAccessor, isFunction, type Node } from '../../tree/nodes.ts';
import { hasPlainParameters, keepsArity } from './functions.ts';

const isPaddable = (node: Node): node is FunctionNode =>
  isFunction(node) && hasPlainParameters(node) && !isAccessor(node.parent!);

/** Needs fresh facts, which list the functions. */
export const paddables = (unit: Unit): FunctionNode[] =>
  [...unit.facts.routines.keys()].filter(isPaddable).filter((node) => !keepsArity(node, unit));

export function pad(unit: Unit, node: FunctionNode, length: number): void {
  const spares = Array.from({ length: length - node.params.length }, (_, order) => {
    const uid = mix(node.uid!, 70 + node.params.length + order);
    return { ...mention(unit.newVariable('spare', uid, node)), uid };
  });
  unit.edit(node, { params: [...node.params, ...spares] });
}
