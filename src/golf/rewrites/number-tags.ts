import type { Thing } from '../analysis/thing.ts';
import { NULLISH, TEXT, ofConstant, type Value } from '../analysis/value.ts';
import { literal } from '../tree/build.ts';
import type { Program } from '../tree/program.ts';
import { rewrite } from './rewrite.ts';

/** The string literals that are only passed around, tested, and compared with one another. */
function tagsOf({ facts }: Program): Set<Thing> {
  const tags = new Set(facts.things.filter((thing) => thing.text !== undefined && !thing.inspected && !thing.painted));
  const isAllTags = (value: Value): boolean =>
    !(value.kinds & ~(TEXT | NULLISH)) && value.things.every((thing) => thing.text === undefined || tags.has(thing));
  for (let size = -1; size !== tags.size;) {
    size = tags.size;
    for (const { left, right } of facts.comparisons) {
      if (!isAllTags(left) || !isAllTags(right))
        for (const thing of [...left.things, ...right.things]) tags.delete(thing);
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
  at(_, program) {
    const tags = [...tagsOf(program)].filter((thing) => program.holds(thing.node!));
    if (tags.length === 0) return undefined;
    // Only the empty string is falsy, so only it may be 0.
    const texts = [...new Set(['', ...tags.map((thing) => thing.text!)])];
    return () => {
      for (const { node, text } of tags)
        program.replace(node!, { ...literal(texts.indexOf(text!)), known: ofConstant(texts.indexOf(text!)) });
    };
  },
});
