import { COLOUR_PROPERTIES } from '../../analysis/builtins.ts';
import { isBuiltin } from '../../analysis/effects.ts';
import { isPlainAssignment, keyOf, methodOf, receiverOf, variableOf, type Node } from '../../tree/nodes.ts';
import { isDiscarded, isUpdated, ownerOf, passesValueTo } from '../../tree/position.ts';
import type { Program } from '../../tree/program.ts';

/** The expressions that the node's value goes on to be: none once it is a canvas colour, and unknown otherwise. */
function nextPlaces(node: Node, program: Program): readonly Node[] | undefined {
  const parent = node.parent!;
  if (passesValueTo(node)) return [parent];
  if (parent.type === 'ReturnStatement') {
    const { calledIndirectly, resultTaken, sites } = program.facts.routines.get(ownerOf(node))!;
    const isGetterRead = (site: Node): boolean => site.type === 'MemberExpression' && !isUpdated(site);
    return resultTaken || (calledIndirectly && !sites.every(isGetterRead)) ? undefined : sites;
  }
  if (parent.type === 'CallExpression') {
    const isStop = methodOf(parent) === 'addColorStop' && isBuiltin(receiverOf(parent), 'gradient');
    return isStop && parent.arguments[1] === node ? [] : undefined;
  }
  if (!isPlainAssignment(parent) || parent.right !== node || !isDiscarded(parent)) return undefined;
  const { left } = parent;
  if (left.type !== 'MemberExpression') return variableOf(left)?.reads;
  return COLOUR_PROPERTIES.has(keyOf(left)!) && isBuiltin(left.object, 'context2d') ? [] : undefined;
}

/** Whether a string that is made here is used as a canvas colour and for nothing else. Needs fresh facts. */
export function isOnlyPainted(node: Node, program: Program): boolean {
  const places = new Set([node]);
  for (const place of places) {
    const next = program.holds(place) && nextPlaces(place, program);
    if (!next) return false;
    for (const other of next) places.add(other);
  }
  return true;
}
