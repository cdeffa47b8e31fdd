/** When the value of an assignment may be evaluated again, or later, in the place of its variable. */
import type * as ES from 'estree';
import { effectsOf, valueOf } from '../../analysis/effects.ts';
import { FRESH } from '../../analysis/locations.ts';
import { writesBetween } from '../../analysis/order.ts';
import type { Unit } from '../../analysis/unit.ts';
import { PRIMITIVES } from '../../analysis/value.ts';
import { contains } from '../../tree/children.ts';
import { isFunction, isPrimitiveLiteral, type Node, type Scope, variableOf } from '../../tree/nodes.ts';
import { declarerOf, isCallee, isConstant, isInParameters, isKey, isUpdated, ownerOf } from '../../tree/position.ts';
import type { Variable } from '../../tree/variable.ts';

/** Whether the variable keeps one value, and all of its function can see it. */
const isSteady = (variable: Variable): boolean =>
  isConstant(variable) && (declarerOf(variable) ?? variable.home) === variable.home;

/** Whether the expression gives an equal value whenever it is evaluated, from anywhere inside its function. */
export function isTimeless(node: Node, unit: Unit): boolean {
  if (isPrimitiveLiteral(node)) return true;
  const { reads, writes } = effectsOf(node);
  let changing = reads & ~FRESH;
  const isPlain = !contains(node, (inner) => {
    const variable = variableOf(inner);
    if (variable && isSteady(variable)) changing &= ~variable.bit;
    return isFunction(inner) || ['ThisExpression', 'Super', 'ClassExpression'].includes(inner.type);
  });
  for (const allocation of unit.facts.allocations)
    if (!allocation.mutated) for (const bit of allocation.bits.values()) changing &= ~bit;
  return isPlain && writes === 0n && changing === 0n;
}

/** Whether each evaluation gives the very same value, rather than a new object. */
export const keepsIdentity = (node: Node): boolean =>
  !(effectsOf(node).reads & FRESH) || !(valueOf(node).kinds & ~PRIMITIVES);

/** Whether a variable's mention may give way to this expression. A method would gain a `this`. */
export const fitsPlaceOf = (read: Node, value: Node): boolean =>
  !isUpdated(read) &&
  !isKey(read) &&
  !isInParameters(read) &&
  !(isCallee(read) && ['MemberExpression', 'ChainExpression', 'ChoiceExpression'].includes(value.type)) &&
  !(
    read.parent!.type === 'UnaryExpression' &&
    ['delete', 'typeof'].includes(read.parent!.operator) &&
    value.type !== 'Literal'
  );

/** Whether the assignment's value, which changes nothing, would still be the same if evaluated at the read. */
export function holdsAt(definition: ES.AssignmentExpression, read: Node, unit: Unit): boolean {
  const writes =
    unit.traits.hasFixedScopes && contains(definition.right, isFixedName) ? undefined : writesBetween(definition, read);
  return (
    writes !== undefined && !(writes & (effectsOf(definition.right).reads | variableOf(definition.left)!.bit) & ~FRESH)
  );
}

export const isFixedName = (node: Node): boolean => node.type === 'Identifier' && !node.variable && !isKey(node);

/** Puts a value in a read's place. Moving it into another function outdates what is known of that one's effects. */
export function substitute(unit: Unit, read: Node, value: Node, from: Scope): void {
  if (ownerOf(read) !== from && !isPrimitiveLiteral(value)) unit.hasOutdatedFacts = true;
  unit.replace(read, value);
}
