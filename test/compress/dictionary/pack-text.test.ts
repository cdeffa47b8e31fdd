import { readdirSync, readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { parse } from 'acorn';
import { expect, test } from 'vitest';
import { toBytes } from '../../../src/base/bytes.ts';
import { Random } from '../../../src/base/random.ts';
import { estimatePackedSize } from '../../../src/compress/dictionary/estimate.ts';
import { packScript } from '../../support/packing.ts';
import { DEMO, evaluations, randomText } from '../texts.ts';

const estimate = (text: string) => estimatePackedSize(toBytes(text));

async function expectFaithful(text: string) {
  const packed = await packScript(text);
  expect(packed.code).not.toMatch(/[\r\n]|<\/script|<!--/i);
  expect(packed.code).not.toContain('\0');
  expect(Buffer.from(packed.code).toString()).toBe(packed.code);
  if (packed.code !== text) {
    expect(evaluations(packed.code)).toEqual([text, text]);
    parse(packed.code, { ecmaVersion: 2018 });
  }
  expect(packed.bytes).toBe(Buffer.byteLength(packed.code));
  expect(packed.costs).toHaveLength(text.length);
  expect(packed.costs.reduce((sum, cost) => sum + cost, packed.unpackerBytes)).toBeCloseTo(packed.bytes, 6);
  return packed;
}

test('any Unicode text unpacks to itself', async () => {
  const random = new Random(1);
  const codes: string[] = [];
  while (codes.length < 120) codes.push((await expectFaithful(randomText(random))).code);
  for (const form of [/=\/\[\^/, /=\/\[[^^]/, / of['"`]/, /&&join\(pop/, /&&join\(shift/, /^eval\(/, /^for\(.=`/]) {
    expect(
      codes.some((code) => form.test(code)),
      String(form),
    ).toBe(true);
  }
});

test('every awkward script unpacks to itself', async () => {
  const folder = new URL('../../fixtures/awkward/', import.meta.url);
  for (const name of readdirSync(folder)) await expectFaithful(readFileSync(new URL(name, folder), 'utf8'));
});

test('a small text is left alone, unless it would not survive delivery', async () => {
  expect(await packScript('')).toMatchObject({ code: '', bytes: 0 });
  expect(await packScript('a=1')).toMatchObject({ code: 'a=1', rules: [], unpackerBytes: 0 });
  expect((await packScript('a=1\nb=2')).code).toBe("eval('a=1\\nb=2')");
});

test('the payload runs as sloppy global code', async () => {
  const globals = {};
  const { code, rules } = await packScript(
    `var seen=${JSON.stringify(DEMO)};function sloppy(){return this}found=sloppy()===this`,
  );
  runInNewContext(code, globals);
  expect(rules.length).toBeGreaterThan(0);
  expect(globals).toMatchObject({ seen: DEMO, found: true });
});

test('the unpacker leaves reserved names alone, even all the short ones', async () => {
  const reservedNames = [...'_$abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ', '_0'];
  const globals = {};
  expect(evaluations((await packScript(DEMO, reservedNames)).code, globals)[0]).toBe(DEMO);
  expect(Object.keys(globals).filter((name) => reservedNames.includes(name))).toEqual([]);
});

test('line breaks and the backslash become tokens when nothing else is free', async () => {
  const taken = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code)).filter(
    (one) => !'\0\n\r\\'.includes(one),
  );
  const packed = await expectFaithful(taken.join('') + DEMO + DEMO);
  expect(packed.rules.map((rule) => rule.token).sort()).toEqual(['\n', '\r', '\\']);
});

test('pairs of characters become tokens when only a few are free', async () => {
  const random = new Random(8);
  for (const free of ['~\x01', '/', '*+', '^', '|', '<!', '$', '[', 'a', '.']) {
    const taken = Array.from({ length: 127 }, (_, code) => String.fromCharCode(code + 1)).filter(
      (one) => !free.includes(one),
    );
    const words = Array.from({ length: 40 }, () =>
      Array.from({ length: 9 }, () => taken[random.below(taken.length)]).join(''),
    );
    const text = taken.join('') + Array.from({ length: 150 }, () => words[random.below(words.length)]).join('');
    const packed = await expectFaithful(text);
    expect(packed.rules.filter(({ token }) => token.length === 2).length, free).toBeGreaterThan(20);
  }
});

test('64 KB of one letter, or of one block, packs to almost nothing', async () => {
  expect((await expectFaithful('a'.repeat(65536))).bytes).toBeLessThan(130);
  expect((await expectFaithful(DEMO.repeat(200))).bytes).toBeLessThan((await packScript(DEMO)).bytes + 40);
});

test('the same text gives the same bytes', async () => {
  expect(await packScript(DEMO)).toEqual(await packScript(DEMO));
});

test('the estimate is near the true size, and knows that a repeat is cheap', async () => {
  expect(Math.abs(estimate(DEMO) - (await packScript(DEMO)).bytes)).toBeLessThan(8);
  const growth = (more: string) => estimate(DEMO + more) - estimate(DEMO);
  expect(growth(',Math.random()*a.width')).toBeLessThan(5);
  expect(growth(';q+=vw/7&(j|4)')).toBeCloseTo(14, 0);
  expect(estimate('a=1')).toBe(3);
});
