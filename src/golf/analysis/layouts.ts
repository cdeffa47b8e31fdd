/** Groups of objects that must name their properties alike, because some access may meet any of them. */
import type * as ES from 'estree';
import { descendants } from '../tree/children.ts';
import { keyOf, type Node } from '../tree/nodes.ts';
import { thisOwnerOf } from '../tree/position.ts';
import type { Program } from '../tree/program.ts';
import type { Facts } from './analyse.ts';
import { NUMBER_KEYS } from './inherited-keys.ts';
import type { Thing } from './thing.ts';
import { NULLISH, NUMBERS, OBJECT, type Value } from './value.ts';

export type KeyedNode = ES.MemberExpression | ES.Property | ES.MethodDefinition;

export interface LayoutGroup {
  readonly things: Thing[];
  /** Every place that writes out one of their keys. */
  readonly sites: KeyedNode[];
  /** No key can be seen as text, and no access may meet anything but these objects. */
  isPrivate: boolean;
}

const found = new WeakMap<Facts, Map<Thing, LayoutGroup>>();

function objectAt(site: KeyedNode): Value | undefined {
  if (site.type === 'Property') return site.parent!.known;
  if (site.type === 'MemberExpression' && site.object.type !== 'Super') return site.object.known;
  const definition = site.type === 'MethodDefinition' ? site : thisOwnerOf(site).parent;
  const made = definition?.type === 'MethodDefinition' ? definition.parent!.parent!.known?.things[0] : undefined;
  return made && ((definition as ES.MethodDefinition).static ? made : made.twin!).value;
}

const isKeyed = (node: Node): node is KeyedNode =>
  (node.type === 'MemberExpression' ||
    node.type === 'Property' ||
    (node.type === 'MethodDefinition' && node.kind !== 'constructor')) &&
  keyOf(node) !== undefined;

function findGroups(program: Program): Map<Thing, LayoutGroup> {
  const groups = new Map<Thing, LayoutGroup>();
  const groupOf = (thing: Thing): LayoutGroup => {
    const isOwn = ['record', 'instance', 'class', 'function'].includes(thing.kind) && thing.isPrivate;
    if (!groups.has(thing)) groups.set(thing, { things: [thing], sites: [], isPrivate: isOwn });
    return groups.get(thing)!;
  };
  const unite = (first: Thing, second: Thing): void => {
    const [kept, merged] = [groupOf(first), groupOf(second)];
    if (kept === merged) return;
    for (const thing of merged.things) groups.set(thing, kept);
    kept.things.push(...merged.things);
    kept.sites.push(...merged.sites);
    kept.isPrivate &&= merged.isPrivate;
  };
  for (const site of descendants(program.root).filter(isKeyed)) {
    const object = objectAt(site);
    const things = object?.things.filter((thing) => thing.kind !== 'literal') ?? [];
    if (things.length === 0) continue;
    for (const thing of things) unite(things[0], thing);
    groupOf(things[0]).sites.push(site);
    // A number has neither the old key nor any short one.
    const bystanders = NUMBER_KEYS.has(keyOf(site)!) ? NULLISH : NULLISH | NUMBERS;
    groupOf(things[0]).isPrivate &&= !(object!.kinds & ~(OBJECT | bystanders));
  }
  for (const thing of program.facts.things) {
    for (const copy of thing.copiedTo) unite(thing, copy);
    if (thing.superclass) unite(thing, thing.kind === 'class' ? thing.superclass : thing.superclass.twin!);
  }
  return groups;
}

/** Needs fresh facts. */
export function layoutGroups(program: Program): ReadonlyMap<Thing, LayoutGroup> {
  if (!found.has(program.facts)) found.set(program.facts, findGroups(program));
  return found.get(program.facts)!;
}
