/** The places where a family of classes has its methods, getters and setters used. */
import type * as ES from 'estree';
import { type Allocation, type ClassMember, findMember } from '../../analysis/allocation.ts';
import { valueOf } from '../../analysis/effects.ts';
import type { Unit } from '../../analysis/unit.ts';
import { NULLISH, OBJECT, type Value } from '../../analysis/value.ts';
import { descendants } from '../../tree/children.ts';
import { isLogicalAssignment, keyOf } from '../../tree/nodes.ts';
import {
  isCallee,
  isChainLink,
  isDiscarded,
  isInParameters,
  isTarget,
  isUpdated,
  thisOwnerOf,
} from '../../tree/position.ts';

export interface MethodUse {
  readonly site: ES.MemberExpression;
  readonly kind: 'call' | 'read' | 'write';
  /** What the key may stand for, without repeats. */
  readonly members: readonly ClassMember[];
}

function objectAt(site: ES.MemberExpression, family: readonly Allocation[]): Value | undefined {
  if (site.object.type !== 'Super') return valueOf(site.object);
  const home = thisOwnerOf(site).parent?.parent?.parent;
  return family.find((made) => made.node === home)?.superclass?.twin!.value;
}

/** How the members are used here, if it is in a way that a plain function can stand in for. */
function kindOfUse(site: ES.MemberExpression, members: readonly ClassMember[]): MethodUse['kind'] | undefined {
  const user = site.parent!;
  if (isInParameters(site) || isChainLink(site)) return undefined;
  if (isCallee(site)) {
    return user.type === 'CallExpression' && !user.optional && members.every(({ method }) => method)
      ? 'call'
      : undefined;
  }
  if (!isTarget(site)) return members.every(({ get }) => get) ? 'read' : undefined;
  const isPlainWrite =
    user.type === 'UpdateExpression' || (user.type === 'AssignmentExpression' && !isLogicalAssignment(user.operator));
  const hasAccessors = members.length === 1 && members[0].set && (members[0].get || !isUpdated(site));
  return isPlainWrite && hasAccessors && isDiscarded(user) ? 'write' : undefined;
}

/** Parents come first. Returns nothing if any use is of another kind, or may meet an object of no class here. */
export function methodUsesOf(family: readonly Allocation[], unit: Unit): MethodUse[] | undefined {
  const isInstance = (allocation: Allocation): boolean =>
    allocation.kind === 'instance' && family.includes(allocation.twin!);
  const membersAt = (object: Value | undefined, key: string | undefined): (ClassMember | undefined)[] => [
    ...new Set(object?.allocations.filter(isInstance).map((instance) => findMember(instance, key!))),
  ];
  const uses: MethodUse[] = [];
  for (const site of descendants(unit.root)) {
    if (site.type === 'Property' && site.parent!.type === 'ObjectPattern') {
      if (membersAt(valueOf(site.parent!), keyOf(site)).some(Boolean)) return undefined;
    }
    if (site.type !== 'MemberExpression') continue;
    const object = objectAt(site, family);
    const members = membersAt(object, keyOf(site));
    if (!members.some(Boolean)) continue;
    const meetsOthers =
      object!.kinds & ~(OBJECT | NULLISH) ||
      object!.allocations.some((allocation) => allocation.kind !== 'literal' && !isInstance(allocation));
    if (meetsOthers || !members.every((member) => member !== undefined)) return undefined;
    const kind = kindOfUse(site, members);
    if (!kind) return undefined;
    uses.push({ site, kind, members });
  }
  return uses;
}
