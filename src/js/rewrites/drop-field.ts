import type * as ES from 'estree';
import { type Allocation, findMember } from '../analysis/allocation.ts';
import { isPure, ownEffects, valueOf } from '../analysis/effects.ts';
import { CONTROL } from '../analysis/locations.ts';
import type { Unit } from '../analysis/unit.ts';
import { isOnly, NULLISH, OBJECT } from '../analysis/value.ts';
import { sequence } from '../tree/build.ts';
import { isPlainAssignment, keyOf, plainItems } from '../tree/nodes.ts';
import { type Change, replacing, rewrite } from './rewrite.ts';

const isUnread = (allocation: Allocation, key: string): boolean =>
  allocation.isPrivate &&
  ['record', 'instance', 'array'].includes(allocation.kind) &&
  !allocation.readKeys.has(key) &&
  !findMember(allocation, key);

function dropStore(node: ES.AssignmentExpression, unit: Unit): Change | undefined {
  const { left } = node;
  if (!isPlainAssignment(node) || left.type !== 'MemberExpression' || ownEffects(left).writes & CONTROL)
    return undefined;
  const [object, key] = [valueOf(left.object), keyOf(left)];
  const isIdle =
    key !== undefined &&
    key !== 'length' &&
    isOnly(object, OBJECT | NULLISH) &&
    object.allocations.every(
      (allocation) => allocation.kind === 'literal' || (allocation.kind !== 'array' && isUnread(allocation, key)),
    );
  return replacing(unit, node, isIdle && sequence([left.object as ES.Expression, node.right]));
}

function dropMethods(node: ES.ClassBody, unit: Unit): Change | undefined {
  const classes = unit.facts.allocations.filter((allocation) => allocation.members);
  const kept = node.body.filter((member) => {
    const key = member.type === 'MethodDefinition' && member.kind !== 'constructor' ? keyOf(member) : undefined;
    return (
      key === undefined ||
      classes.some(
        (allocation) => !allocation.isPrivate || allocation.readKeys.has(key) || allocation.writtenKeys.has(key),
      ) ||
      unit.facts.inheritedKeys.has(key)
    );
  });
  return kept.length < node.body.length ? () => unit.edit(node, { body: kept }) : undefined;
}

function dropFromLiteral(node: ES.ArrayExpression | ES.ObjectExpression, unit: Unit): Change | undefined {
  const [allocation] = valueOf(node).allocations;
  if (!allocation) return undefined;
  if (node.type === 'ArrayExpression') {
    const last = plainItems(node.elements)?.at(-1);
    const isIdle =
      last &&
      isUnread(allocation, String(node.elements.length - 1)) &&
      !allocation.readKeys.has('length') &&
      !allocation.mutated &&
      isPure(last);
    return isIdle ? () => unit.edit(node, { elements: node.elements.slice(0, -1) }) : undefined;
  }
  const kept = node.properties.filter(
    (property) => property.type !== 'Property' || !isUnread(allocation, keyOf(property)!) || !isPure(property),
  );
  return kept.length < node.properties.length ? () => unit.edit(node, { properties: kept }) : undefined;
}

/**
 * `{ height, unused: 0 }` → `{ height }`, `[x, y, unused]` → `[x, y]`, and away with `cell.unused = 1` and unused methods
 *
 * Safe when the object's keys are never listed or computed, and nothing reads that key.
 */
export const dropField = rewrite({
  name: 'drop-field',
  stage: 'tidy',
  needsFreshFacts: true,
  on: ['ObjectExpression', 'ArrayExpression', 'AssignmentExpression', 'ClassBody'],
  at(node, unit) {
    if (node.type === 'AssignmentExpression') return dropStore(node, unit);
    if (node.type === 'ClassBody') return dropMethods(node, unit);
    return dropFromLiteral(node, unit);
  },
});
