import { existsSync } from 'node:fs';
import { afterAll, expect, test, vi } from 'vitest';
import { golf } from '../../src/golf/golf.ts';
import { Browsers, build, pack } from '../../src/index.ts';
import { packText } from '../../src/pack/pack-text.ts';
import { BRIEF_CHECK, demo, makeProject } from './project.ts';

vi.mock('../../src/golf/golf.ts', () => ({ golf: vi.fn() }));

const browsers = new Browsers();
afterAll(() => browsers.close());

const RIGHT = 'for(i=5;i--;)c.fillStyle="#c33",c.fillRect(i*30,10,20,20+i*10)';
const WRONG = RIGHT.replace('20,20', '2,20');
const LONG = `${RIGHT};"a rather wordy remark that no packer will shrink by very much"`;

/** Plants an optimiser whose text depends on which rewrites are left out. */
function plant(textWithout: (rewrites: readonly string[]) => string) {
  vi.mocked(golf).mockImplementation(async ({ withoutRewrites = [] }) => {
    const text = textWithout(withoutRewrites);
    const reservedNames = ['a', 'b', 'c', 'd'];
    const rewrites = { first: 1, second: 2, faulty: 1, last: 3 };
    const decisions = { structure: [], spelling: null };
    const packed = packText(text, { reservedNames });
    return {
      candidates: [{ text, origins: [], packed, reservedNames, rewrites, picks: {}, decisions }],
      droppedDecisions: 0,
    };
  });
}

async function buildDemo(source = demo(), verify = true) {
  const project = makeProject({ 'demo.ts': source, 'dist/demo.js': 'last good' });
  const options = { cwd: project.cwd, effort: 'quick', check: BRIEF_CHECK, verify } as const;
  const [report] = await build(['demo.ts'], options, { browsers });
  return { report, entry: project.read('dist/demo.js') };
}

test('a wrong rewrite is named, its frames are saved, and the entry is built without it', async () => {
  plant((without) => (without.includes('faulty') ? RIGHT : WRONG));
  const { report, entry } = await buildDemo();
  expect(report).toMatchObject({ ok: true, thrownOut: [{ maker: 'kilogolf', verdict: 'differs', rewrite: 'faulty' }] });
  expect(report.mismatchFiles.filter(existsSync)).toHaveLength(3);
  expect(entry).toBe(RIGHT);
});

test('a crash in the optimiser becomes one message that names the entry', async () => {
  vi.mocked(golf).mockRejectedValue(new TypeError('planted'));
  await expect(buildDemo(demo(), false)).rejects.toMatchObject({
    name: 'CompilerError',
    message: expect.stringMatching(/kilogolf crashed while optimising .*demo\.ts \(TypeError: planted\)/),
  });
});

test('the stock build wins when it is smaller, but only if it was checked', async () => {
  plant(() => LONG);
  expect((await buildDemo()).report).toMatchObject({ ok: true, maker: 'stock' });
  expect((await buildDemo(demo(), false)).entry).toBe(LONG);
});

test('when nothing passes, the last good file stays', async () => {
  plant(() => WRONG);
  // Terser renames the function, so the stock build is wrong too.
  const { report, entry } = await buildDemo(`function tenLetters() {}\n${demo('#c33', 'tenLetters.name.length * 2')}`);
  expect(report).toMatchObject({ ok: false, pixels: 'differs', written: [] });
  expect(report.thrownOut.map(({ maker }) => maker)).toContain('stock');
  expect(entry).toBe('last good');
});

test.each([
  ['function', 'function late(){c.fill()}', /did not run every function/],
  ['variable', 'var late=9;', /lost the name `late`/],
])('the stock build may not win by dropping a %s that only a string needs', async (_, declaration, message) => {
  const script = `${declaration}b.title="late";${RIGHT}`;
  plant(() => `${script};`);
  const { code, report } = await pack(script, { effort: 'quick', check: BRIEF_CHECK }, { browsers });
  expect(report.thrownOut[0]).toMatchObject({ maker: 'stock', message: expect.stringMatching(message) });
  expect(code).toContain(declaration);
});
