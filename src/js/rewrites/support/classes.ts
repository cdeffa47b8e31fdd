/** Classes that are defined once, at the top, under a name that never changes. */
import type * as ES from 'estree';
import type { Allocation } from '../../analysis/allocation.ts';
import { valueOf } from '../../analysis/effects.ts';
import type { Unit } from '../../analysis/unit.ts';
import { contains, descendants } from '../../tree/children.ts';
import { type Node, variableOf } from '../../tree/nodes.ts';
import { definitionOf, isInLoop, isTarget, ownerOf, stepOf, thisOwnerOf } from '../../tree/position.ts';
import type { Variable } from '../../tree/variable.ts';

export const methodsOf = (made: Allocation): ES.MethodDefinition[] =>
  (made.node as ES.ClassExpression).body.body as ES.MethodDefinition[];

export const nameOf = (made: Allocation): Variable => variableOf((made.node!.parent as ES.AssignmentExpression).left)!;

/** The `this` and `super` of a method. */
export const receiversIn = (method: ES.FunctionExpression): Node[] =>
  descendants(method).filter(
    (node) => (node.type === 'ThisExpression' || node.type === 'Super') && thisOwnerOf(node) === method,
  );

function isNamedOnce(made: Allocation, unit: Unit): boolean {
  const node = made.node as ES.ClassExpression;
  const holder = node.parent;
  if (node.type !== 'ClassExpression' || node.id || holder?.type !== 'AssignmentExpression') return false;
  const isDefinition = definitionOf(variableOf(holder.left)) === holder && stepOf(holder) !== undefined;
  const extendsByName = !node.superClass || variableOf(node.superClass) !== undefined;
  // Setting an undeclared name throws in a class, but would not once the code has left it.
  const setsOutsideName = contains(node, (inner) => inner.type === 'Identifier' && !inner.variable && isTarget(inner));
  return isDefinition && extendsByName && !setsOutsideName && ownerOf(node) === unit.root && !isInLoop(node);
}

/** A base class with all that extend it, if the code of each may be moved out of it. */
export function familyOf(base: ES.ClassExpression, unit: Unit): Allocation[] | undefined {
  const [root] = valueOf(base).allocations;
  if (root?.kind !== 'class' || base.superClass) return undefined;
  const rootOf = (made: Allocation): Allocation => (made.superclass ? rootOf(made.superclass) : made);
  const family = unit.facts.allocations.filter(
    (allocation) => allocation.kind === 'class' && rootOf(allocation) === root,
  );
  return family.every((made) => made.isPrivate && isNamedOnce(made, unit)) ? family : undefined;
}

/** Whether this mention of a class's name only constructs it or extends it. */
export const isBuiltUpon = (read: Node): boolean =>
  (read.parent!.type === 'NewExpression' && read.parent!.callee === read) || read.parent!.type === 'ClassExpression';
