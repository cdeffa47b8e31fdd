import { expect, test } from 'vitest';
import { toBytes } from '../../../src/base/bytes.ts';
import { Random } from '../../../src/base/random.ts';
import { context } from '../../../src/compress/context/context.ts';
import { RoughText } from '../../../src/compress/context/rough-text.ts';
import { EditedText } from '../../../src/compress/edited-text.ts';
import { DEMO } from '../texts.ts';

const SOURCE = toBytes(DEMO);

/** A few edits, some of them side by side, and now and then a long one. */
function randomEdits(length, random) {
  const list = [];
  let growth = 0;
  for (let start = random.below(length); start <= length && list.length < 4; start += random.below(8)) {
    const end = Math.min(length, start + random.below(4));
    const from = random.below(100);
    const to = from + random.below(random.chance(0.01) ? 150 : 4);
    list.push({ start, end, from, to, newStart: start + growth });
    growth += to - from - (end - start);
    start = end;
  }
  return { list, count: list.length, source: SOURCE, focus: -1 };
}

test('after any edits, commits and roll-backs, the rough cost is that of the text counted afresh', () => {
  const random = new Random(1);
  const rough = new RoughText(SOURCE);
  const plain = new EditedText(SOURCE);
  for (let step = 0; step < 3000; step++) {
    const edits = randomEdits(plain.length, random);
    const ending = random.chance(0.5) ? 'commit' : 'rollBack';
    for (const text of [rough, plain]) {
      text.edit(edits);
      text[ending]();
    }
    if (step % 100 > 0) continue;
    expect(rough.bytes).toEqual(plain.bytes);
    expect(rough.bits).toBe(new RoughText(plain.bytes).bits);
  }
});

test('every committed size is the true one', () => {
  const random = new Random(2);
  const compression = context.start(SOURCE, {}, random);
  const plain = new EditedText(SOURCE);
  for (let step = 0; step < 60; step++) {
    const edits = randomEdits(plain.length, random);
    compression.edit(edits, compression.size());
    plain.edit(edits);
    const ending = random.chance(0.5) ? 'commit' : 'rollBack';
    for (const text of [compression, plain]) text[ending]();
    expect(compression.size()).toBe(context.resume(plain.bytes, compression.save()).compression.size());
  }
});
