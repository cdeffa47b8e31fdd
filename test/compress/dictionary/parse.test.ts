import { expect, test } from 'vitest';
import { toBytes } from '../../../src/base/bytes.ts';
import { Random } from '../../../src/base/random.ts';
import { Parse } from '../../../src/compress/dictionary/parse.ts';

function bestCost(text: string, rules: string[]): number {
  const costs = [0];
  for (let end = 1; end <= text.length; end++) {
    const endings = rules.filter((rule) => text.endsWith(rule, end)).map((rule) => costs[end - rule.length] + 1);
    costs.push(Math.min(costs[end - 1] + (text[end - 1] === '\\' ? 2 : 1), ...endings));
  }
  return costs[text.length];
}

test.each([
  ['ab', 8],
  ['abc\\', 6],
  ['aaaaaaaaaaaaaaaaaaaaaaab', 300],
])('the cost stays that of the best parse through random changes (letters %s)', (letters, longest) => {
  const random = new Random(longest);
  const word = (length: number) =>
    toBytes(Array.from({ length }, () => letters[random.below(letters.length)]).join(''));
  const parse = new Parse(word(100 + longest));
  const read = (start: number, length: number) => Buffer.from(parse.bytes.subarray(start, start + length)).toString();
  for (let step = 0; step < 2500; step++) {
    const start = random.below(parse.textLength);
    const kind = random.below(3);
    if (kind === 0) {
      const insert = word(random.below(4));
      parse.splice(start, Math.min(parse.textLength, start + random.below(4)), insert, 0, insert.length);
    } else if (kind === 1) parse.addRule(start, Math.min(parse.textLength - start, 1 + random.below(longest)));
    else if (parse.ruleCount > random.below(12)) parse.removeRule(parse.rules[random.below(parse.ruleCount)]);
    if (random.chance(0.2)) parse.rollBack();
    else if (random.chance(0.5)) parse.commit();

    const text = read(0, parse.textLength);
    const ids = [...parse.rules.subarray(0, parse.ruleCount)];
    const rules = ids.map((rule) => read(parse.definitionStart(rule), parse.lengths[rule]));
    const definitions = rules.map(
      (rule) =>
        1 +
        bestCost(
          rule,
          rules.filter((other) => other !== rule),
        ),
    );
    expect(parse.cost).toBe(definitions.reduce((sum, cost) => sum + cost, bestCost(text, rules)));
    const matches = rules.map((rule) => [...text].filter((_, at) => text.startsWith(rule, at)).length);
    expect(ids.map((rule) => parse.matches[rule])).toEqual(matches);
  }
});
