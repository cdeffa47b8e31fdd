import { expect, test } from 'vitest';
import { anneal } from '../../../src/golf/spelling/anneal.ts';
import { Chain } from '../../../src/golf/spelling/chain.ts';
import { Editor } from '../../../src/golf/spelling/editor.ts';
import { FormMoves } from '../../../src/golf/spelling/form-moves.ts';
import { NameMoves } from '../../../src/golf/spelling/name-moves.ts';
import { nameOf } from '../../../src/golf/spelling/name-table.ts';
import { Picker } from '../../../src/golf/spelling/picker.ts';
import { Layout, printDraft } from '../../../src/golf/spelling/print.ts';
import { replay } from '../../../src/golf/spelling/recipe.ts';
import { fromBytes } from '../../../src/pack/bytes.ts';
import { packText } from '../../../src/pack/pack-text.ts';
import { Parse } from '../../../src/pack/parse.ts';
import { Random } from '../../../src/pack/random.ts';
import { Sizer } from '../../../src/pack/sizer.ts';
import { evaluations } from '../../pack/texts.ts';
import { draftOf, walk } from './drafts.ts';
import { FIXED_NAMES, randomProgram, trace } from './programs.ts';

const SOURCE = `
  var width_ = 3, height_ = 4;
  f(Math.sqrt(width_) * height_, Math.hypot(1, 2) * 1234567, "♥");
  f(height_ * Math.sqrt(width_), 1234567 * Math.hypot(1, 2), pick(7654321, 1234567));
  f(Math.sqrt(width_) * height_, 1234567 * Math.hypot(1, 2), Math.sqrt(width_) * height_);
  f(height_ * Math.sqrt(width_), Math.hypot(1, 2) * 1234567, height_ * Math.sqrt(width_));`;
const search = (seed = 1) => anneal(draftOf(SOURCE), { seed, steps: 10000 });

test('the search lines up operands and picks, and beats packing the first print', () => {
  const { text, packed, choices } = search();
  expect(choices).toEqual({ pick2: 1 });
  expect(new Set(text.match(/\w\*Math.sqrt|sqrt\(\w\)\*/g)).size).toBe(1);
  expect(evaluations(packed.code)[0]).toBe(text);
  expect(packed.bytes).toBeLessThan(packText(printDraft(draftOf(SOURCE)), draftOf(SOURCE)).bytes - 10);
});

test('one seed gives one result, which its spelling replays through JSON', () => {
  const result = search();
  expect(search()).toEqual(result);
  expect(replay(draftOf(SOURCE), JSON.parse(JSON.stringify(result.spelling)))).toEqual({ ...result, dropped: 0 });
  expect(printDraft(draftOf(SOURCE), result.spelling)).toBe(result.text);
  expect(JSON.stringify(result.spelling)).not.toContain('Math');
});

test('origins lead back to the source', () => {
  const { text, origins } = search();
  expect(origins).toHaveLength(text.length);
  expect(origins[text.indexOf('♥')]).toBe(SOURCE.indexOf('"♥"'));
  expect(origins[text.indexOf('hypot')]).toBe(SOURCE.indexOf('hypot'));
});

test('a warm start never loses ground, and a stop gives the best so far', () => {
  const { spelling, packed } = search();
  expect(anneal(draftOf(SOURCE), { seed: 2, steps: 500, from: spelling, reheat: 1 }).packed.bytes).toBeLessThanOrEqual(
    packed.bytes,
  );
  let asked = 0;
  const stopped = anneal(draftOf(SOURCE), { seed: 2, steps: 1e12, from: spelling, shouldStop: () => ++asked > 2 });
  expect(stopped.packed.bytes).toBeLessThanOrEqual(packed.bytes);
});

test('after an edit, decisions follow uids, and those that no longer apply are counted', () => {
  const withUids = (code: string) => {
    const draft = draftOf(code);
    walk(
      draft.tree,
      (node) => (node.uid = node.start >= SOURCE.length ? undefined : node.start * 1000 + node.end - node.start),
    );
    return draft;
  };
  const { spelling, text } = anneal(withUids(SOURCE), { seed: 1, steps: 10000 });
  const longer = replay(withUids(`${SOURCE}throw 2*f`), spelling);
  expect(longer.text).toBe(`${text};throw 2*f`);
  expect(longer.dropped).toBe(0);
  expect(replay(draftOf('f(1)'), spelling)).toMatchObject({ text: 'f(1)', packed: { code: 'f(1)' } });
  expect(replay(draftOf('f(1)'), spelling).dropped).toBeGreaterThan(3);
});

test('a remembered order that the draft no longer allows is dropped', () => {
  const rows = Array.from({ length: 6 }, (_, row) =>
    row % 2 ? 'anyOrder(first.one(),second.two())' : 'anyOrder(second.two(),first.one())',
  );
  const source = rows.map((row, index) => `f(${index},${row})`).join();
  const free = draftOf(source);
  const { spelling, text } = anneal(free, { seed: 1, steps: 10000 });
  expect(new Set(text.match(/\(\w+\.\w+\(\),/g)).size).toBe(1);
  walk(free.tree, (node) => node.after?.[1].push(0));
  expect(replay(free, spelling).text.replaceAll(';', ',')).toBe(printDraft(free));
});

test('long forms that gain nothing are not kept', () => {
  const source = `${SOURCE}f(x_ => { throw 0.007 }, 987000)`;
  for (let seed = 0; seed < 4; seed++) {
    expect(anneal(draftOf(source), { seed, steps: 3000 }).text).toContain('.007},987e3)');
  }
});

test('a program too small to pack stays bare and short', () => {
  expect(anneal(draftOf('x_ = 1000; f(x_)'), { seed: 1, steps: 3000 }).packed.code).toHaveLength('a=1e3,f(a)'.length);
  expect(anneal(draftOf(''), { seed: 1, steps: 100 }).packed.code).toBe('');
});

test('edits in place give the same text as printing afresh', () => {
  const random = new Random(6);
  for (let round = 0; round < 40; round++) {
    const source = `${randomProgram(random)};x_=y_++ +x_*-y_,anyOrder(x_++,typeof(x_*.5),f("é")in f*/r/),x_<pick(!--y_,1)`;
    const layout = new Layout(draftOf(round % 2 ? source : source.replaceAll('{x:x_,y_:y_}', 'f')));
    const parse = new Parse(layout.render());
    const editor = new Editor(layout, parse);
    const picker = new Picker(editor, layout.variables.slotCount, random);
    const forms = new FormMoves(layout.variables, editor, picker, random);
    const names = new NameMoves(layout.draft.slots, layout.variables.values, editor, picker, random);
    for (let step = 0; step < 300; step++) {
      const changed = random.chance(0.8)
        ? forms.change()
        : names[['rename', 'align', 'changeLetter'][random.below(3)]]();
      if (changed) editor.plan();
      if (changed && editor.apply(true) && random.chance(0.7)) editor.commit();
      else editor.rollBack();
      expect(fromBytes(parse.bytes.subarray(0, parse.textLength))).toBe(fromBytes(layout.render()));
    }
  }
});

test('renaming never breaks a conflict or takes a forbidden name', () => {
  const random = new Random(8);
  const variable = () => `v${random.below(24)}_`;
  const source = Array.from({ length: 60 }, () => `f(${variable()}+${variable()}*${variable()})`).join();
  const conflict = (one: number, other: number) => one !== other && (one * other + one + other) % 3 === 0;
  const plain = draftOf(source);
  const slots = plain.slots.map((slot, index, all) => ({
    ...slot,
    conflicts: [...all.keys()].filter((other) => conflict(index, other)),
    forbidden: ['f', 'abc'[index % 3]],
  }));
  for (let seed = 0; seed < 4; seed++) {
    const layout = new Layout({ ...plain, slots });
    const parse = new Parse(layout.render());
    new Chain(layout, parse, new Sizer(parse), new Random(seed)).run(5000, 0.8);
    const names = slots.map((_, index) => nameOf(layout.variables.values[index]));
    slots.forEach(({ conflicts, forbidden }, index) => {
      expect([...forbidden, ...conflicts.map((other) => names[other])]).not.toContain(names[index]);
    });
  }
});

test('annealed programs do what their sources do', () => {
  const random = new Random(7);
  for (let seed = 0; seed < 25; seed++) {
    const draft = draftOf(randomProgram(random), () => ({ forbidden: FIXED_NAMES }));
    expect(trace(anneal(draft, { seed, steps: 4000 }).text)).toBe(trace(printDraft(draft)));
  }
});
