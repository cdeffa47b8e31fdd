import { expect, test, vi } from 'vitest';
import { packText } from '../../src/pack/pack-text.ts';
import { packWithRegPack, stockRegPack } from '../../src/pack/regpack.ts';
import { DEMO, evaluations } from './texts.ts';

const options = { reservedNames: ['a', 'c'], thorough: true };

test('the rival unpacks exactly, accounts for its bytes, and loses', () => {
  const rival = packWithRegPack(DEMO, options)!;
  expect(evaluations(rival.code)[0]).toBe(DEMO);
  expect(rival.costs.reduce((sum, cost) => sum + cost, rival.unpackerBytes)).toBeCloseTo(rival.bytes);
  expect(rival.rules.every(({ expansion }) => DEMO.includes(expansion))).toBe(true);
  expect(packText(DEMO, options).bytes).toBeLessThanOrEqual(rival.bytes);
});

test.each([
  ['strips a line break', `${DEMO}\nx=1`, []],
  ['takes a reserved name', DEMO, ['_']],
  ['writes a closing script tag', `${DEMO};x="</script>"`, []],
  ['would take too long', DEMO.repeat(12), []],
  ['has no free character', DEMO + String.fromCharCode(...Array.from({ length: 127 }, (_, code) => code + 1)), []],
])('the rival does not count when it %s', (_, text, reservedNames) => {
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
