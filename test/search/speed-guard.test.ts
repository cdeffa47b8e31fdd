import { expect, test } from 'vitest';
import { printDraft } from '../../src/text/layout.ts';
import { TIDY } from '../../src/text/steps.ts';
import { jobFor, stateOf } from '../js/support/rewriting.ts';

const sums = (passes) => `
  let total = 0;
  for (let row = 0; row < ${passes}; row++) {
    const wave = Math.sin(row) + Math.cos(row);
    for (let column = 0; column < ${passes}; column++) {
      const part = wave * column;
      total += part * part + wave;
    }
  }
  c.fillRect(total, 0, 9, 9);`;
const tidied = (code, speedGuard) => stateOf(jobFor(code, 'module', { speedGuard })).after(TIDY);
const slowRepeats = (state) =>
  state
    .sitesOf(state.rewrites.filter(({ name }) => name === 'repeat-expression'))
    .filter((step) => state.after(step).isTooSlow);

test('hot variables are declared in a block, where the engine gives them registers', () => {
  expect(printDraft(tidied(sums(2000), true).draft)).toMatch(/^\{let /);
});

test.each([
  ['in light work', 20, true],
  ['with the guard off', 2000, false],
])('every variable is a global %s', (_, passes, speedGuard) => {
  expect(printDraft(tidied(sums(passes), speedGuard).draft)).not.toContain('let');
});

test('moving dear work into a hot loop is refused, but only by the guard', () => {
  expect(slowRepeats(tidied(sums(2000), true))).not.toHaveLength(0);
  expect(slowRepeats(tidied(sums(2000), false))).toHaveLength(0);
});
