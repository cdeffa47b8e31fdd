import { hashText, mix } from '../../base/hash.ts';
import type { Slot } from '../../text/draft.ts';
import { LETTERS } from '../../text/name-table.ts';
import { SPECIAL_KEYS } from '../analysis/builtins.ts';
import { layoutGroups } from '../analysis/layouts.ts';
import type { Unit } from '../analysis/unit.ts';
import { isIndexKey } from '../tree/build.ts';
import { keyOf, type Node } from '../tree/nodes.ts';

/** A slot for each key that may be renamed, numbered from `start`, and the slot of each place that writes one out. */
export function propertySlotsOf(unit: Unit, start: number): { slots: Slot[]; indices: Map<Node, number> } {
  const slots: Slot[] = [];
  const indices = new Map<Node, number>();
  const groups = unit.traits.frozen ? [] : [...new Set(layoutGroups(unit).values())];
  for (const { sites, allocations } of groups.filter((group) => group.isPrivate)) {
    const keys = [...new Set(sites.map((site) => keyOf(site)!))].filter(
      (key) => !isIndexKey(key) && !SPECIAL_KEYS.has(key),
    );
    const own = keys.map((_, order) => start + slots.length + order);
    for (const site of sites) if (keys.includes(keyOf(site)!)) indices.set(site, own[keys.indexOf(keyOf(site)!)]);
    for (const [order, key] of keys.entries()) {
      slots.push({
        key: mix(allocations[0].node!.uid!, hashText(key)).toString(36),
        conflicts: own.toSpliced(order, 1),
        alphabet: LETTERS,
        forbidden: [],
        given: key.length === 1 && unit.traits.isScript ? key : undefined,
      });
    }
  }
  return { slots, indices };
}
