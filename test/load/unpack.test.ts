import { expect, test } from 'vitest';
import { stockRegPack } from '../../src/baselines/regpack.ts';
import { unpack } from '../../src/load/unpack.ts';
import { DEMO } from '../compress/texts.ts';
import { packScript } from '../support/packing.ts';

const LOOP = "for(_='f(1)~~f(1)~';G=/[~]/.exec(_);)with(_.split(G))_=join(shift());";

test("undoes this packer's files and RegPack's", async () => {
  expect(unpack((await packScript(DEMO)).code)).toBe(DEMO);
  expect(unpack(stockRegPack(DEMO, { reservedNames: ['a', 'c', 'i'], thorough: false })!)).toBe(DEMO);
});

test.each([
  `for(G of _='~;~~f(1)')with(_.split(G))_=G>'}'&&join(pop())||_;eval(_)`,
  `_='~;~~f(1)';for(Y in $='~')with(_.split($[Y]))_=join(pop());eval(_)`,
  `_='~;~~f(1)';for(Y=0;$="~"[Y++];)Z=_.split($),_=Z.join(Z.pop());eval(_)`,
  `// an entry\r\n_='~;~~f(1)';for(i of'~')with(_.split(i))_=join(pop());eval(_);\r\n// end\n`,
])('undoes %s', (code) => {
  expect(unpack(code)).toBe('f(1);f(1)');
});

test('keeps the code around the unpacker', () => {
  const loop = "for(_='f(t)~~;~';G=/[~]/.exec(_);)with(_.split(G))_=join(shift(t=0));";
  expect(unpack(`g();${loop}with(Math)eval(_);h()`)).toBe('g();t=0;with(Math){f(t);f(t)\n}h()');
  expect(unpack(`${loop}setInterval(_,33)`)).toBe('t=0;setInterval("f(t);f(t)",33)');
});

test('keeps a value that the payload takes from the unpacker', () => {
  expect(unpack("for(_='f(G)~~;~';G=/[~]/.exec(_);)with(_.split(G))_=join(shift());eval(_)")).toBe(
    'G=null;{f(G);f(G)\n}',
  );
});

test.each([
  ['a plain script', DEMO],
  ['no script', 'for(('],
  ['a payload that is no script', `${LOOP}eval(_)`],
  ['a payload that reads its own text', "for(_='f(_)~~;~';G=/[~]/.exec(_);)with(_.split(G))_=join(shift());eval(_)"],
  ['a loop that does anything else', "for(_='f(1)~~;~';G=/[~]/.exec(_);draw())with(_.split(G))_=join(shift());eval(_)"],
  ['a loop that never ends', "for(_='ab';1;)with(_.split('~'))G=join('');eval(_)"],
  ['a text that grows without end', "for(_='~~~';1;)with(_.split('~'))_=join(_);eval(_)"],
])('gives nothing for %s', (_, code) => {
  expect(unpack(code)).toBeUndefined();
});
