import { greedyRules } from './greedy.ts';
import { type Parse, RULE_IDS } from './parse.ts';
import { findRepeats } from './repeats.ts';
import type { Sizer } from './sizer.ts';

/** Adds the rules that a greedy packer would take, where they help. */
export function seedDictionary(parse: Parse, sizer: Sizer): void {
  const repeats = findRepeats(parse.bytes.subarray(0, parse.textLength));
  for (const { start, length } of greedyRules(parse.textLength, repeats, Math.min(RULE_IDS, sizer.tokens() + 8), 0.5)) {
    const before = parse.cost;
    parse.addRule(start, length);
    if (parse.cost < before) parse.commit();
    else parse.rollBack();
  }
  pruneDictionary(parse, sizer);
}

/** Drops the least useful rule for as long as that costs nothing, or there are more rules than tokens. */
export function pruneDictionary(parse: Parse, sizer: Sizer): void {
  parse.commit();
  while (parse.ruleCount > 0) {
    const limit = parse.ruleCount > sizer.tokens() ? Infinity : sizer.size();
    let weakest = 0;
    let smallest = Infinity;
    for (const rule of parse.rules.slice(0, parse.ruleCount)) {
      parse.removeRule(rule);
      if (sizer.size() < smallest) [weakest, smallest] = [rule, sizer.size()];
      parse.rollBack();
    }
    if (smallest > limit) return;
    parse.removeRule(weakest);
    parse.commit();
  }
}
