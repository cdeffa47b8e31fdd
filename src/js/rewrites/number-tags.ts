import type { Allocation } from '../analysis/allocation.ts';
import type { Unit } from '../analysis/unit.ts';
import { NULLISH, ofConstant, TEXT, type Value } from '../analysis/value.ts';
import { literal } from '../tree/build.ts';
import { rewrite } from './rewrite.ts';

/** The string literals that are only passed around, tested, and compared with one another. */
function tagsOf({ facts }: Unit): Set<Allocation> {
  const tags = new Set(
    facts.allocations.filter(
      (allocation) => allocation.text !== undefined && !allocation.inspected && !allocation.painted,
    ),
  );
  const isAllTags = (value: Value): boolean =>
    !(value.kinds & ~(TEXT | NULLISH)) &&
    value.allocations.every((allocation) => allocation.text === undefined || tags.has(allocation));
  for (let size = -1; size !== tags.size;) {
    size = tags.size;
    for (const { left, right } of facts.comparisons) {
      if (!isAllTags(left) || !isAllTags(right))
        for (const allocation of [...left.allocations, ...right.allocations]) tags.delete(allocation);
    }
  }
  return tags;
}

/**
 * `phase = "playing"; if (phase === "over") …` → `phase = 1; if (phase === 2) …`
 *
 * Safe when the strings are never shown, used as keys, or compared with anything but each other.
 */
export const numberTags = rewrite({
  name: 'number-tags',
  stage: 'shape',
  needsFreshFacts: true,
  reshapes: true,
  on: ['Program'],
  at(_, unit) {
    const tags = [...tagsOf(unit)].filter((allocation) => unit.holds(allocation.node!));
    if (tags.length === 0) return undefined;
    // Only the empty string is falsy, so only it may be 0.
    const texts = [...new Set(['', ...tags.map((allocation) => allocation.text!)])];
    return () => {
      for (const { node, text } of tags)
        unit.replace(node!, { ...literal(texts.indexOf(text!)), known: ofConstant(texts.indexOf(text!)) });
    };
  },
});
