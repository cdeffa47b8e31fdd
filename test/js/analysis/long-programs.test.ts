import { expect, test } from 'vitest';
import { printDraft } from '../../../src/text/layout.ts';
import { TIDY } from '../../../src/text/steps.ts';
import { observe } from '../support/observe.ts';
import { jobFor, stateOf } from '../support/rewriting.ts';

const repeated = (count, part) => Array.from({ length: count }, (_, index) => part(index)).join('');

test('follows a value through more calls than the stack could hold visits', () => {
  const functions = repeated(250, (index) => `function f${index + 1}(v) { return ${'~'.repeat(20)}f${index}(v) }`);
  const state = stateOf(jobFor(`function f0(v) { return v + 1 } ${functions} c.fillText(f250(a.width))`), []);
  expect(observe(printDraft(state.draft))).toBe('fillText number 33');
});

test('keeps a switch whose cases would make too deep a chain', () => {
  const cases = repeated(150, (index) => `case ${index}: x = ${index * 2}; break;`);
  const text = printDraft(stateOf(jobFor(`let x; switch (a.width) { ${cases} } c.fillText(x)`)).after(TIDY).draft);
  expect(text).toContain('switch');
  expect(observe(text)).toBe('fillText number 64');
});
