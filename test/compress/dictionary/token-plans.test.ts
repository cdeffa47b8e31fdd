import { expect, test } from 'vitest';
import { toBytes } from '../../../src/base/bytes.ts';
import { Random } from '../../../src/base/random.ts';
import { Parse } from '../../../src/compress/dictionary/parse.ts';
import { alphabetOf } from '../../../src/compress/dictionary/sizer.ts';
import { isWide, tokenPlans } from '../../../src/compress/dictionary/token-plans.ts';
import { CLASS_UNPACKER_BYTES } from '../../../src/compress/dictionary/unpacker.ts';
import { randomText } from '../texts.ts';

const QUOTE = 39;
const plansFor = (text: string) => tokenPlans(alphabetOf(new Parse(toBytes(text))), QUOTE);

test('every class spares the text, offers the tokens it promises, and has the size it states', () => {
  const random = new Random(2);
  for (let round = 0; round < 150; round++) {
    const text = randomText(random);
    for (const { form, write, bytes, narrow, wide } of plansFor(text)) {
      if (form !== 'class') continue;
      const pattern = new RegExp(`[${write()}]`);
      const offered = Array.from({ length: 127 }, (_, code) => code + 1).filter((code) =>
        pattern.test(String.fromCharCode(code)),
      );
      const offeredWide = offered.filter((code) => isWide(code, QUOTE)).length;
      expect([pattern.test(text), offered.length - offeredWide, offeredWide]).toEqual([false, narrow, wide]);
      expect(CLASS_UNPACKER_BYTES + Buffer.byteLength(write().replace(/^\\\^/, '^'))).toBe(bytes);
    }
  }
});

test('a negated class is found when it is the shortest', () => {
  const text = ' !"#$%&()*+,-./0123456789:;<=>?M[]^_`abcdefghijklmnopqrstuvwxyz{|}';
  const [best] = plansFor(text)
    .filter((plan) => plan.narrow >= 57)
    .sort((one, other) => one.bytes - other.bytes);
  expect(best.write()).toBe('^ -?M[-}');
});
