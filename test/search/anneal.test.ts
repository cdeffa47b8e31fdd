import { expect, test } from 'vitest';
import { fromBytes } from '../../src/base/bytes.ts';
import { Random } from '../../src/base/random.ts';
import { dictionary } from '../../src/compress/dictionary/dictionary.ts';
import { Parse } from '../../src/compress/dictionary/parse.ts';
import { Splicer } from '../../src/compress/dictionary/splicer.ts';
import { anneal as annealWith } from '../../src/search/spelling/anneal.ts';
import { Annealer } from '../../src/search/spelling/annealer.ts';
import { Editor } from '../../src/search/spelling/editor.ts';
import { FormMoves } from '../../src/search/spelling/form-moves.ts';
import { NameMoves } from '../../src/search/spelling/name-moves.ts';
import { Picker } from '../../src/search/spelling/picker.ts';
import { replay as replayWith } from '../../src/search/spelling/replay.ts';
import { Layout, printDraft } from '../../src/text/layout.ts';
import { nameOf } from '../../src/text/name-table.ts';
import { evaluations } from '../compress/texts.ts';
import { draftOf, walk } from '../js/print/drafts.ts';
import { FIXED_NAMES, randomProgram, trace } from '../js/print/programs.ts';
import { codeOf, DICTIONARY, packScript } from '../support/packing.ts';

const SOURCE = `
  var width_ = 3, height_ = 4;
  f(Math.sqrt(width_) * height_, Math.hypot(1, 2) * 1234567, "♥");
  f(height_ * Math.sqrt(width_), 1234567 * Math.hypot(1, 2), pick(7654321, 1234567));
  f(Math.sqrt(width_) * height_, 1234567 * Math.hypot(1, 2), Math.sqrt(width_) * height_);
  f(height_ * Math.sqrt(width_), Math.hypot(1, 2) * 1234567, height_ * Math.sqrt(width_));`;
const anneal = (draft, options) => annealWith(draft, DICTIONARY, options);
const replay = (draft, spelling) => replayWith(draft, spelling, DICTIONARY);
const search = (seed = 1) => anneal(draftOf(SOURCE), { seed, steps: 10000 });

test('the search lines up operands and picks, and beats packing the first print', async () => {
  const { text, packed, picks } = await search();
  expect(picks).toEqual({ pick2: 1 });
  expect(new Set(text.match(/\w\*Math.sqrt|sqrt\(\w\)\*/g)).size).toBe(1);
  expect(evaluations(codeOf(packed))[0]).toBe(text);
  expect(packed.bytes).toBeLessThan((await packScript(printDraft(draftOf(SOURCE)), ['f'])).bytes - 10);
});

test('one seed gives one result, which its spelling replays through JSON', async () => {
  const result = await search();
  expect(await search()).toEqual(result);
  expect(await replay(draftOf(SOURCE), JSON.parse(JSON.stringify(result.spelling)))).toEqual({ ...result, dropped: 0 });
  expect(printDraft(draftOf(SOURCE), result.spelling)).toBe(result.text);
  expect(JSON.stringify(result.spelling)).not.toContain('Math');
});

test('origins lead back to the source', async () => {
  const { text, origins } = await search();
  expect(origins).toHaveLength(text.length);
  expect(origins[text.indexOf('♥')]).toBe(SOURCE.indexOf('"♥"'));
  expect(origins[text.indexOf('hypot')]).toBe(SOURCE.indexOf('hypot'));
});

test('a warm start never loses ground, and a stop gives the best so far', async () => {
  const { spelling, packed } = await search();
  expect(
    (await anneal(draftOf(SOURCE), { seed: 2, steps: 500, from: spelling, reheat: 1 })).packed.bytes,
  ).toBeLessThanOrEqual(packed.bytes);
  let asked = 0;
  const stopped = await anneal(draftOf(SOURCE), {
    seed: 2,
    steps: 1e12,
    from: spelling,
    shouldStop: () => ++asked > 2,
  });
  expect(stopped.packed.bytes).toBeLessThanOrEqual(packed.bytes);
});

test('after an edit, decisions follow uids, and those that no longer apply are counted', async () => {
  const withUids = (code: string) => {
    const draft = draftOf(code);
    walk(
      draft.tree,
      (node) => (node.uid = node.start >= SOURCE.length ? undefined : node.start * 1000 + node.end - node.start),
    );
    return draft;
  };
  const { spelling, text } = await anneal(withUids(SOURCE), { seed: 1, steps: 10000 });
  const longer = await replay(withUids(`${SOURCE}throw 2*f`), spelling);
  expect(longer.text).toBe(`${text};throw 2*f`);
  expect(longer.dropped).toBe(0);
  expect(await replay(draftOf('f(1)'), spelling)).toMatchObject({ text: 'f(1)', packed: { bytes: 4 } });
  expect((await replay(draftOf('f(1)'), spelling)).dropped).toBeGreaterThan(3);
});

test('a remembered order that the draft no longer allows is dropped', async () => {
  const rows = Array.from({ length: 6 }, (_, row) =>
    row % 2 ? 'anyOrder(first.one(),second.two())' : 'anyOrder(second.two(),first.one())',
  );
  const source = rows.map((row, index) => `f(${index},${row})`).join();
  const free = draftOf(source);
  const { spelling, text } = await anneal(free, { seed: 1, steps: 10000 });
  expect(new Set(text.match(/\(\w+\.\w+\(\),/g)).size).toBe(1);
  walk(free.tree, (node) => node.after?.[1].push(0));
  expect((await replay(free, spelling)).text.replaceAll(';', ',')).toBe(printDraft(free));
});

test('long forms that gain nothing are not kept', async () => {
  const source = `${SOURCE}f(x_ => { throw 0.007 }, 987000)`;
  for (let seed = 0; seed < 4; seed++) {
    expect((await anneal(draftOf(source), { seed, steps: 3000 })).text).toContain('.007},987e3)');
  }
});

test('a program too small to pack stays bare and short', async () => {
  expect((await anneal(draftOf('x_ = 1000; f(x_)'), { seed: 1, steps: 3000 })).packed.bytes).toBe('a=1e3,f(a)'.length);
  expect((await anneal(draftOf(''), { seed: 1, steps: 100 })).packed.bytes).toBe(0);
});

test('edits in place give the same text as printing afresh', () => {
  const random = new Random(6);
  for (let round = 0; round < 40; round++) {
    const source = `${randomProgram(random)};x_=y_++ +x_*-y_,anyOrder(x_++,typeof(x_*.5),f("é")in f*/r/),x_<pick(!--y_,1)`;
    const layout = new Layout(draftOf(round % 2 ? source : source.replaceAll('{x:x_,y_:y_}', 'f')));
    const parse = new Parse(layout.render());
    const editor = new Editor(layout);
    const splicer = new Splicer(parse);
    const picker = new Picker(editor, layout.choices.slotCount, random);
    const forms = new FormMoves(layout.choices, editor, picker, random);
    const names = new NameMoves(layout.draft.slots, layout.choices.values, editor, picker, random);
    for (let step = 0; step < 300; step++) {
      const changed = random.chance(0.8)
        ? forms.change()
        : names[['rename', 'align', 'changeLetter'][random.below(3)]]();
      if (changed) editor.plan();
      if (changed && splicer.apply(editor, true) && random.chance(0.7))
        [editor, parse].forEach((part) => part.commit());
      else [editor, parse].forEach((part) => part.rollBack());
      const text = fromBytes(layout.render());
      expect(fromBytes(parse.bytes.subarray(0, parse.textLength))).toBe(text);
      expect(fromBytes(editor.text.bytes.subarray(0, editor.text.length))).toBe(text);
    }
  }
});

test('renaming never breaks a conflict or takes a forbidden name', () => {
  const random = new Random(8);
  const choice = () => `v${random.below(24)}_`;
  const source = Array.from({ length: 60 }, () => `f(${choice()}+${choice()}*${choice()})`).join();
  const conflict = (one: number, other: number) => one !== other && (one * other + one + other) % 3 === 0;
  const plain = draftOf(source);
  const slots = plain.slots.map((slot, index, all) => ({
    ...slot,
    conflicts: [...all.keys()].filter((other) => conflict(index, other)),
    alphabet: slot.alphabet.replace('e', ''),
    forbidden: ['f', 'abc'[index % 3]],
  }));
  for (let seed = 0; seed < 4; seed++) {
    const layout = new Layout({ ...plain, slots });
    const moves = new Random(seed);
    new Annealer(layout, dictionary, dictionary.start(layout.render(), {}, moves), moves).run(5000, 0.8);
    const names = slots.map((_, index) => nameOf(layout.choices.values[index]));
    slots.forEach(({ conflicts, forbidden }, index) => {
      expect(['e', ...forbidden, ...conflicts.map((other) => names[other])]).not.toContain(names[index]);
    });
  }
});

test('annealed programs do what their sources do', async () => {
  const random = new Random(7);
  for (let seed = 0; seed < 25; seed++) {
    const draft = draftOf(randomProgram(random), () => ({ forbidden: FIXED_NAMES }));
    expect(trace((await anneal(draft, { seed, steps: 4000 })).text)).toBe(trace(printDraft(draft)));
  }
});
