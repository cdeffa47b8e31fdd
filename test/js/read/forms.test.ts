import { fileURLToPath } from 'node:url';
import { runInNewContext } from 'node:vm';
import { parse } from 'acorn';
import { describe, expect, it } from 'vitest';
import { runChain } from '../../../src/search/chain.ts';
import { cautiousTask } from '../../../src/search/schedule.ts';
import { printDraft } from '../../../src/text/layout.ts';
import { TIDY } from '../../../src/text/steps.ts';
import { expectSafeUnderAllRewrites, expectSameBehaviour, fixturesIn } from '../support/cases.ts';
import { jobFor, stateOf } from '../support/rewriting.ts';

describe.each(fixturesIn(fileURLToPath(new URL('fixtures', import.meta.url))))('$name', ({ cases }) => {
  it.each(cases)('keeps $title', ({ job }) => {
    const state = stateOf(job, []);
    expectSameBehaviour(job, state);
    expect(() => parse(printDraft(state.draft), { ecmaVersion: job.host.ecmaVersion })).not.toThrow();
    expectSafeUnderAllRewrites(job);
  });
});

describe("TypeScript's declarations of fields", () => {
  const lengthOf = (code) => printDraft(stateOf(jobFor(code)).after(TIDY).draft).length;

  it.each([
    ['parameter properties', 'class P { FIELDS v = 1; constructor(x, y) { this.x = x; this.y = y } }', ''],
    ['fields that are set later', 'class P { FIELDS set() { this.x = this.y = 1 } }', 'p.set()'],
    ['defaults', 'class P { FIELDS v = Math.random(); constructor(x = 2) { this.y = this.x = x } }', ''],
    [
      'a subclass',
      'const all = []; class B { constructor() { all.push(this) } } class P extends B { FIELDS constructor(x) { super(); this.x = x; this.y = Math.random() } }',
      '',
    ],
    ['an object that is handed out', 'class P { FIELDS constructor(x) { this.x = x } }', 'a.held = p'],
    ['listed keys', 'class P { FIELDS constructor(x, y) { this.x = x; this.y = y } }', 'c.fillText(Object.keys(p))'],
  ])('cost nothing for %s', (_, classes, use) => {
    const code = `${classes}; const p = new P(a.width, a.height); ${use}; c.fillRect(p.x, p.y, p.v)`;
    expect(lengthOf(code.replace('FIELDS', 'x; y;'))).toBe(lengthOf(code.replace('FIELDS', '')));
  });
});

describe('a module that is left alone', () => {
  it.each([
    ['const top = 6; class Own {}', 'top, new.target'],
    ['var name = 6; function open() {}', 'name, new.target'],
    ['const top = 6; var name; function open() {}', 'top, String(open)'],
  ])("keeps %s apart from the window's names", async (declarations, values) => {
    const job = jobFor(`${declarations}; (function () { c.fillRect(${values}) })() // The end.`);
    const { text } = (await runChain(cautiousTask(job), () => false)).golfed;
    const drawn = [];
    const window = { c: { fillRect: (value) => drawn.push(value) }, name: 'page', open: 'own' };
    runInNewContext('let top', window);
    runInNewContext(text, window);
    expect([drawn, window.name, window.open]).toEqual([[6], 'page', 'own']);
  });
});
