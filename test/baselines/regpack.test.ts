import { expect, test, vi } from 'vitest';
import { packWithRegPack, stockRegPack } from '../../src/baselines/regpack.ts';
import { DEMO, evaluations } from '../compress/texts.ts';
import { packScript } from '../support/packing.ts';

const options = { reservedNames: ['a', 'c'], thorough: true };

test("RegPack's file unpacks exactly, and loses", async () => {
  const code = packWithRegPack(DEMO, options)!;
  expect(evaluations(code)[0]).toBe(DEMO);
  expect((await packScript(DEMO, options.reservedNames)).bytes).toBeLessThanOrEqual(code.length);
});

test.each([
  ['strips a line break', `${DEMO}\nx=1`, []],
  ['takes a reserved name', DEMO, ['_']],
  ['writes a closing script tag', `${DEMO};x="</script>"`, []],
  ['would take too long', DEMO.repeat(12), []],
  ['has no free character', DEMO + String.fromCharCode(...Array.from({ length: 127 }, (_, code) => code + 1)), []],
])('RegPack does not count when it %s', (_, text, reservedNames) => {
  expect(packWithRegPack(text, { reservedNames, thorough: false })).toBeUndefined();
});

test('the stock baseline packs, in silence and leaving no globals', () => {
  const warn = vi.spyOn(console, 'warn');
  const globals = Object.keys(globalThis);
  const code = stockRegPack(DEMO, options)!;
  expect(code.length).toBeLessThan(DEMO.length);
  expect(evaluations(code)[0]).toContain('c.fillRect(Math.random()*a.width');
  expect(warn).not.toHaveBeenCalled();
  expect(Object.keys(globalThis)).toEqual(globals);
});
