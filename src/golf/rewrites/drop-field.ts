import type * as ES from 'estree';
import { isPure, ownEffects, valueOf } from '../analysis/effects.ts';
import { CONTROL } from '../analysis/locations.ts';
import { findMember, type Thing } from '../analysis/thing.ts';
import { NULLISH, OBJECT, isOnly } from '../analysis/value.ts';
import { sequence } from '../tree/build.ts';
import { isPlainAssignment, keyOf, plainItems } from '../tree/nodes.ts';
import type { Program } from '../tree/program.ts';
import { type Change, replacing, rewrite } from './rewrite.ts';

const isUnread = (thing: Thing, key: string): boolean =>
  thing.isPrivate &&
  ['record', 'instance', 'array'].includes(thing.kind) &&
  !thing.readKeys.has(key) &&
  !findMember(thing, key);

function dropStore(node: ES.AssignmentExpression, program: Program): Change | undefined {
  const { left } = node;
  if (!isPlainAssignment(node) || left.type !== 'MemberExpression' || ownEffects(left).writes & CONTROL)
    return undefined;
  const [object, key] = [valueOf(left.object), keyOf(left)];
  const isIdle =
    key !== undefined &&
    key !== 'length' &&
    isOnly(object, OBJECT | NULLISH) &&
    object.things.every((thing) => thing.kind === 'literal' || (thing.kind !== 'array' && isUnread(thing, key)));
  return replacing(program, node, isIdle && sequence([left.object as ES.Expression, node.right]));
}

function dropMethods(node: ES.ClassBody, program: Program): Change | undefined {
  const classes = program.facts.things.filter((thing) => thing.members);
  const kept = node.body.filter((member) => {
    const key = member.type === 'MethodDefinition' && member.kind !== 'constructor' ? keyOf(member) : undefined;
    return (
      key === undefined ||
      classes.some((thing) => !thing.isPrivate || thing.readKeys.has(key) || thing.writtenKeys.has(key)) ||
      program.facts.inheritedKeys.has(key)
    );
  });
  return kept.length < node.body.length ? () => program.edit(node, { body: kept }) : undefined;
}

function dropFromLiteral(node: ES.ArrayExpression | ES.ObjectExpression, program: Program): Change | undefined {
  const [thing] = valueOf(node).things;
  if (!thing) return undefined;
  if (node.type === 'ArrayExpression') {
    const last = plainItems(node.elements)?.at(-1);
    const isIdle =
      last &&
      isUnread(thing, String(node.elements.length - 1)) &&
      !thing.readKeys.has('length') &&
      !thing.mutated &&
      isPure(last);
    return isIdle ? () => program.edit(node, { elements: node.elements.slice(0, -1) }) : undefined;
  }
  const kept = node.properties.filter(
    (property) => property.type !== 'Property' || !isUnread(thing, keyOf(property)!) || !isPure(property),
  );
  return kept.length < node.properties.length ? () => program.edit(node, { properties: kept }) : undefined;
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
  at(node, program) {
    if (node.type === 'AssignmentExpression') return dropStore(node, program);
    if (node.type === 'ClassBody') return dropMethods(node, program);
    return dropFromLiteral(node, program);
  },
});
