import pc from 'picocolors';
import { expect, test } from 'vitest';
import { markdownSummary, sizeTable } from '../../src/cli/table.ts';
import type { Report } from '../../src/index.ts';

const good: Report = {
  name: 'island',
  source: 'entries/island.ts',
  contest: 'js1k',
  ok: true,
  bundle: 7787,
  minified: 1693,
  stock: 1238,
  final: 1001,
  budget: 1024,
  left: 23,
  pixels: 'same',
  framesCompared: 20,
  problems: [],
  warnings: [],
  neverRan: [{ name: 'steer', place: { file: 'entries/island.ts', line: 9, column: 0 } }],
  hints: [{ written: '70', picked: '69', place: { file: 'entries/island.ts', line: 4, column: 18 } }],
  mismatchFiles: [],
};
const bad: Report = {
  ...good,
  name: '<b>|*',
  stock: null,
  final: 1030,
  left: -6,
  problems: [{ kind: 'budget', message: '1030 bytes is 6 over the budget of 1024.' }],
  neverRan: [],
  hints: [],
};

test('the size table', () => {
  expect(`\n${sizeTable([good, bad], pc.createColors(false))}`).toBe(`
entry   bundle  minified  stock  final    left  pixels
island    7787      1693   1238   1001      23  same
<b>|*     7787      1693      -   1030  6 over  same

entries/island.ts:4:19: Picked 69 for 70.
island: The pixel check never ran steer (entries/island.ts:9:1).
<b>|*: 1030 bytes is 6 over the budget of 1024.`);
});

test('in Markdown a name stays text', () => {
  expect(`\n${markdownSummary([bad])}`).toBe(String.raw`
| entry     | bundle | minified | stock | final |   left | pixels |
| :-------- | -----: | -------: | ----: | ----: | -----: | :----- |
| \<b\>\|\* |   7787 |     1693 |     - |  1030 | 6 over | same   |

- **\<b\>\|\*: 1030 bytes is 6 over the budget of 1024.**`);
});

test('a smaller stock build that did not win is explained', () => {
  const built = { ...good, stock: 990, maker: 'kilogolf', start: 'fresh', thrownOut: [] };
  const tableOf = (report: Report) => sizeTable([report], pc.createColors(false));
  expect(tableOf(built)).toContain('The stock build is smaller, but breaks a rule.');
  expect(tableOf({ ...built, pixels: 'unchecked' })).toContain('nothing vouches for it');
});
