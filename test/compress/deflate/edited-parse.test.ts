import { expect, test } from 'vitest';
import { toBytes } from '../../../src/base/bytes.ts';
import { Random } from '../../../src/base/random.ts';
import { deflate } from '../../../src/compress/deflate/deflate.ts';
import { EditedParse } from '../../../src/compress/deflate/edited-parse.ts';
import { blockBits } from '../../../src/compress/deflate/prices.ts';
import { EditedText } from '../../../src/compress/edited-text.ts';
import { DEMO, randomText } from '../texts.ts';

/** Insertions, deletions and replacements, some of which touch, with pieces of the text itself. */
function randomEdits(text, source, random) {
  const list = [];
  for (let done = 0, shift = 0, left = 1 + random.below(4); left > 0; left--) {
    const start = done + (random.chance(0.2) ? 0 : random.below(text.length - done + 1));
    done = Math.min(text.length, start + random.below(5));
    const from = random.below(source.length);
    const to = Math.min(source.length, from + random.below(6));
    list.push({ start, end: done, from, to, newStart: start + shift });
    shift += to - from - (done - start);
  }
  return { list, count: list.length, source, focus: -1 };
}

test.each([0, 1, 2, 3, 4, 5, 6, 7])(
  'after any edits the parse spells the text, and is scored as it is: seed %i',
  (seed) => {
    const random = new Random(seed);
    const source = toBytes(seed % 2 ? DEMO : `${randomText(random)}x`);
    const preface = source.subarray(0, 20);
    const parse = new EditedParse(Uint8Array.of(...preface, ...source), preface.length);
    const plain = new EditedText(source);
    for (let step = 0; step < 400; step++) {
      const edits = randomEdits(plain.bytes, source, random);
      if (random.chance(0.05)) parse.parseAll();
      else for (const each of [parse, plain]) each.edit(edits);

      const { bytes, length, matches, counts } = parse.current;
      const spelled = [...preface];
      matches.forEachToken(preface.length, length, (at, count, distance) => {
        for (let left = count; left > 0; left--) spelled.push(distance ? spelled.at(-distance) : bytes[at]);
      });
      expect(Buffer.from(spelled).subarray(preface.length).equals(plain.bytes)).toBe(true);
      expect(String(counts)).toBe(String(matches.countSymbols(bytes, preface.length, length)));
      expect(parse.bits).toBe(blockBits(counts));

      const after = random.chance(0.1) ? [random.chance(0.7) ? 'keep' : 'restore'] : [];
      for (const action of [random.chance(0.5) ? 'commit' : 'rollBack', ...after])
        for (const each of [parse, plain]) each[action]();
    }
  },
);

test('an edit that joins two matches leaves one', () => {
  const parse = new EditedParse(toBytes('qwertyuiop+asdfghjkl;0123456789;qwertyuiop_asdfghjkl'), 0);
  const list = [{ start: 42, end: 43, from: 0, to: 1, newStart: 42 }];
  parse.edit({ list, count: 1, source: toBytes('+'), focus: -1 });
  expect([...parse.current.matches.lengths.subarray(0, parse.current.matches.count)]).toEqual([20]);
});

test('the size that is searched on is near that of the file', async () => {
  const { compression } = deflate.resume(toBytes(DEMO), {});
  const { bytes } = await compression.emit({ reservedNames: [], ecmaVersion: 2025 });
  expect(Math.abs(compression.size() - bytes)).toBeLessThan(5);
  expect(Math.abs(deflate.estimate(toBytes(DEMO)) - bytes)).toBeLessThan(5);
});
