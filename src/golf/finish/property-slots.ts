import { SPECIAL_KEYS } from '../analysis/builtins.ts';
import { layoutGroups } from '../analysis/layouts.ts';
import type { Slot } from '../spelling/draft.ts';
import { isIndexKey } from '../tree/build.ts';
import { hashText, mix } from '../tree/hash.ts';
import { keyOf, type Node } from '../tree/nodes.ts';
import type { Program } from '../tree/program.ts';

/** A slot for each key that may be renamed, numbered from `start`, and the slot of each place that writes one out. */
export function propertySlotsOf(program: Program, start: number): { slots: Slot[]; indices: Map<Node, number> } {
  const slots: Slot[] = [];
  const indices = new Map<Node, number>();
  const groups = program.setting.frozen ? [] : [...new Set(layoutGroups(program).values())];
  for (const { sites, things } of groups.filter((group) => group.isPrivate)) {
    const keys = [...new Set(sites.map((site) => keyOf(site)!))].filter(
      (key) => !isIndexKey(key) && !SPECIAL_KEYS.has(key),
    );
    const own = keys.map((_, order) => start + slots.length + order);
    for (const site of sites) if (keys.includes(keyOf(site)!)) indices.set(site, own[keys.indexOf(keyOf(site)!)]);
    for (const [order, key] of keys.entries()) {
      slots.push({
        key: mix(things[0].node!.uid!, hashText(key)).toString(36),
        conflicts: own.toSpliced(order, 1),
        forbidden: [],
        given: key.length === 1 && program.setting.isScript ? key : undefined,
      });
    }
  }
  return { slots, indices };
}
