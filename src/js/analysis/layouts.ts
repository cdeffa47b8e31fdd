/** Groups of objects that must name their properties alike, because some access may meet any of them. */
import type * as ES from 'estree';
import { descendants } from '../tree/children.ts';
import { keyOf, type Node } from '../tree/nodes.ts';
import { thisOwnerOf } from '../tree/position.ts';
import type { Allocation } from './allocation.ts';
import type { Facts } from './analyse.ts';
import { NUMBER_KEYS } from './inherited-keys.ts';
import type { Unit } from './unit.ts';
import { NULLISH, NUMBERS, OBJECT, type Value } from './value.ts';

export type KeyedNode = ES.MemberExpression | ES.Property | ES.MethodDefinition;

export interface LayoutGroup {
  readonly allocations: Allocation[];
  /** Every place that writes out one of their keys. */
  readonly sites: KeyedNode[];
  /** No key can be seen as text, and no access may meet anything but these objects. */
  isPrivate: boolean;
}

const found = new WeakMap<Facts, Map<Allocation, LayoutGroup>>();

function objectAt(site: KeyedNode): Value | undefined {
  if (site.type === 'Property') return site.parent!.known;
  if (site.type === 'MemberExpression' && site.object.type !== 'Super') return site.object.known;
  const definition = site.type === 'MethodDefinition' ? site : thisOwnerOf(site).parent;
  const made = definition?.type === 'MethodDefinition' ? definition.parent!.parent!.known?.allocations[0] : undefined;
  return made && ((definition as ES.MethodDefinition).static ? made : made.twin!).value;
}

const isKeyed = (node: Node): node is KeyedNode =>
  (node.type === 'MemberExpression' ||
    node.type === 'Property' ||
    (node.type === 'MethodDefinition' && node.kind !== 'constructor')) &&
  keyOf(node) !== undefined;

function findGroups(unit: Unit): Map<Allocation, LayoutGroup> {
  const groups = new Map<Allocation, LayoutGroup>();
  const groupOf = (allocation: Allocation): LayoutGroup => {
    const isOwn = ['record', 'instance', 'class', 'function'].includes(allocation.kind) && allocation.isPrivate;
    if (!groups.has(allocation)) groups.set(allocation, { allocations: [allocation], sites: [], isPrivate: isOwn });
    return groups.get(allocation)!;
  };
  const unite = (first: Allocation, second: Allocation): void => {
    const [kept, merged] = [groupOf(first), groupOf(second)];
    if (kept === merged) return;
    for (const allocation of merged.allocations) groups.set(allocation, kept);
    kept.allocations.push(...merged.allocations);
    kept.sites.push(...merged.sites);
    kept.isPrivate &&= merged.isPrivate;
  };
  for (const site of descendants(unit.root).filter(isKeyed)) {
    const object = objectAt(site);
    const allocations = object?.allocations.filter((allocation) => allocation.kind !== 'literal') ?? [];
    if (allocations.length === 0) continue;
    for (const allocation of allocations) unite(allocations[0], allocation);
    groupOf(allocations[0]).sites.push(site);
    // A number has neither the old key nor any short one.
    const bystanders = NUMBER_KEYS.has(keyOf(site)!) ? NULLISH : NULLISH | NUMBERS;
    groupOf(allocations[0]).isPrivate &&= !(object!.kinds & ~(OBJECT | bystanders));
  }
  for (const allocation of unit.facts.allocations) {
    for (const copy of allocation.copiedTo) unite(allocation, copy);
    if (allocation.superclass)
      unite(allocation, allocation.kind === 'class' ? allocation.superclass : allocation.superclass.twin!);
  }
  return groups;
}

/** Needs fresh facts. */
export function layoutGroups(unit: Unit): ReadonlyMap<Allocation, LayoutGroup> {
  if (!found.has(unit.facts)) found.set(unit.facts, findGroups(unit));
  return found.get(unit.facts)!;
}
