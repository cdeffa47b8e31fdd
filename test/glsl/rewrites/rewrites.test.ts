import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { Random } from '../../../src/base/random.ts';
import { REWRITES } from '../../../src/glsl/rewrites/all.ts';
import { PREFIX } from '../../../src/glsl/shader.ts';
import { printDraft } from '../../../src/text/layout.ts';
import { TIDY } from '../../../src/text/steps.ts';
import { rewriteAtRandom } from '../../js/support/rewriting.ts';
import { fixturesIn } from '../support/cases.ts';
import { usePainter } from '../support/pixels.ts';
import { spellAtRandom, stateOf, withPicks } from '../support/rewriting.ts';

const fixtures = fixturesIn(fileURLToPath(new URL('fixtures', import.meta.url)));
const draw = usePainter();

/** The state after just this rewrite, and then the tidying ones if the case asks for them. */
function apply(name, { code, settings, tidies }) {
  const offered = REWRITES.filter((rewrite) => rewrite.name === name || (tidies && rewrite.stage === 'tidy'));
  const start = stateOf(code, offered, settings);
  const info = start.rewrites.find((rewrite) => rewrite.name === PREFIX + name);
  const [step] = info.oneAtATime ? start.sitesOf([info]).toReversed() : [info.name];
  const state = (step && start.after(step)) ?? start;
  return tidies ? state.after(TIDY) : state;
}

it('has one fixture file for each rewrite', () => {
  expect(fixtures.map(({ name }) => name).sort()).toEqual(REWRITES.map(({ name }) => name).sort());
});

describe.each(fixtures)('$name', ({ name, path, cases }) => {
  it('has cases of both kinds, and gives the expected text', async () => {
    expect(new Set(cases.map(({ verb }) => verb))).toEqual(new Set(['applies', 'refuses']));
    const resultOf = (each) => (each.verb === 'applies' ? `→ ${printDraft(apply(name, each).draft)}\n` : '');
    await expect(cases.map((each) => each.text + resultOf(each)).join('\n')).toMatchFileSnapshot(path);
  });

  it.each(cases)('$verb: $title', async (each) => {
    const { code, settings, shadersOf, verb } = each;
    const state = apply(name, each);
    expect(PREFIX + name in state.counts, printDraft(state.draft)).toBe(verb === 'applies');
    // What one rewrite must leave alone is a trap for the others too.
    const random = new Random(code.length);
    const tried = verb === 'applies' ? state : rewriteAtRandom(stateOf(code, REWRITES, settings), random);
    const { text, picks } = spellAtRandom(tried, random);
    const expected = await draw(shadersOf(withPicks(code, picks)));
    expect(expected).not.toContain('error');
    expect(await draw(shadersOf(text)), text).toBe(expected);
  });
});
