import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { fromBytes, toBytes } from '../../../src/base/bytes.ts';
import { Random } from '../../../src/base/random.ts';
import { codePointsIn, pairs } from '../../../src/compress/pairs/pairs.ts';
import { PACKED_PART, pair, unpair } from '../../../src/compress/pairs/wrapper.ts';
import { packText } from '../../../src/search/pack-text.ts';
import { targets } from '../../../src/targets/targets.ts';
import { randomText } from '../texts.ts';

const OPTIONS = { reservedNames: [], ecmaVersion: 2025 };
const WIDE = [
  '🐟',
  '😀',
  '🤖',
  '🟠',
  '한',
  '█',
  'ÿ',
  'u',
  'uD8',
  '%uD8',
  '%41',
  '`',
  '\\',
  '\n',
  '\0',
  '\u2028',
  '\udc00',
];

/** What comes of a file that is run, and of one that the site unpacks. */
const evaluated = (code) => runInNewContext(code, { eval: (text) => text });
const asOnSite = (code) => code.replace(PACKED_PART, (_, packed) => runInNewContext(packed));

test('any text comes back from its pairs, in a form that can be posted', () => {
  let declined = 0;
  for (let seed = 0; seed < 600; seed++) {
    const random = new Random(seed);
    const short = () => Array.from({ length: 1 + random.below(6) }, () => WIDE[random.below(WIDE.length)]).join('');
    const text = seed % 3 ? short() : randomText(random).slice(0, 300);
    const paired = pair(text);
    if (!paired) {
      declined++;
      continue;
    }
    const { code, costs } = paired;
    expect([evaluated(code), asOnSite(code), unpair(code)], JSON.stringify(text)).toEqual([text, text, text]);
    expect(Buffer.from(code).toString()).toBe(code);
    expect(targets.dwitter.checkFile(toBytes(code))).toEqual([]);
    expect(costs).toHaveLength(text.length);
    expect([43, 46]).toContain(codePointsIn(code) - costs.reduce((sum, cost) => sum + cost));
  }
  expect(declined).toBeLessThan(30);
});

test.each([
  ['a'.repeat(86), 86, false],
  ['a'.repeat(87), 87, false],
  ['a'.repeat(88), 87, true],
  ['a'.repeat(194), 140, true],
  ['a'.repeat(195), 141, true],
  [`${'a'.repeat(100)}█`, 94, true],
  [`${'a'.repeat(100)}🐟`, 97, true],
  [`${'a'.repeat(100)}🐟🤖😀🟠`, 104, false],
])('case %# takes the shorter form, and the plain one in a tie', async (text, size, isPaired) => {
  const { file, bytes, unpackerBytes, costs } = await packText(text, pairs, OPTIONS);
  expect([bytes, targets.dwitter.measure(file), fromBytes(file) !== text]).toEqual([size, size, isPaired]);
  expect(costs.reduce((sum, cost) => sum + cost, unpackerBytes)).toBe(size);
  expect(await pairs.unpacksTo(file, text)).toBe(true);
  expect(await pairs.unpacksTo(file, `${text};`)).toBe(false);
  if (isPaired) expect(Math.ceil(pairs.estimate(toBytes(text)))).toBe(size);
});

test.each([
  "eval(unescape(escape`\ud878\udc3d\ud831\udc3b`.replace(/u../g,'')))",
  'eval(unescape(escape`\u783d\u313b`.replace(/u(..)/g,"$1%")))',
  'c.width|=0;eval(unescape(escape`\ud878\udc3d1`.replace(/uD./g,[])));t++',
])('undoes %s as the site does', (code) => {
  expect(unpair(code)).toBe(asOnSite(code));
  expect(unpair(code)).toContain('x=1');
});

test.each([
  'eval(unescape(escape`a`.replace(/a/,alert(1))))',
  'eval(unescape(escape`${alert(1)}`.replace(/a/,"")))',
  'eval(unescape(escape`a`.replace(/a/,"").replace(/b/,"")))',
  'eval(unescape(escape`a`.replace(/a/,""))+alert((1)))',
  'eval(unescape(escape`a`.replace(,)))',
])('does not run %s', (code) => {
  expect(unpair(code)).toBeUndefined();
});
