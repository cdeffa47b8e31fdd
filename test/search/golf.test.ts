import { describe, expect, test } from 'vitest';
import { GolfError } from '../../src/base/errors.ts';
import { Pool } from '../../src/project/threads/pool.ts';
import { golf } from '../../src/search/golf.ts';
import { observe, observeSource } from '../js/support/observe.ts';
import { jobFor, withPicks } from '../js/support/rewriting.ts';
import { codeOf } from '../support/packing.ts';

const SOURCE = `
  const SIZE = hint(104.37,100,99);
  const half = (length) => length / 2;
  function bar(box, shade) {
    c.fillText('shade ' + shade);
    c.fillRect(box.left, box.top, half(SIZE), half(box.top + 100));
  }
  let frame = 0;
  setInterval(() => {
    for (let row = 0; row < 100; row++) bar({ left: frame, top: row * 100 }, row % 4);
    bar({ left: 100, top: frame++ }, Math.random());
  }, 100);`;
const pool = new Pool();
const job = jobFor(SOURCE);
const best = async (request, threads = pool) => (await golf(request, threads.run)).results[0];

describe('a search', async () => {
  const { results } = await golf(job, pool.run);
  const [first] = results;

  test('gives candidates that behave as the source does with their picks, the smallest first', () => {
    expect(results.length).toBeGreaterThan(1);
    expect(first.packed.bytes).toBeLessThan(results[1].packed.bytes);
    for (const { packed, picks } of results)
      expect(observe(codeOf(packed))).toBe(observeSource(withPicks(job, picks), 'module'));
  });

  test("takes a hint's cheaper option", () => {
    expect(first.picks['hint 0']).not.toBe(0);
  });

  test('gives the same bytes on any number of threads', async () => {
    const script = { ...job, kind: 'script' };
    const [alone, together] = [await best(script, new Pool(1)), await best(script, new Pool(3))];
    expect(alone.packed.file).toEqual(together.packed.file);
  });

  test('is replayed byte for byte from its decisions, which hold no code', async () => {
    const saved = JSON.stringify(first.decisions);
    const replayed = await golf(
      { ...job, effort: 'deep', start: { decisions: JSON.parse(saved), mode: 'replay' } },
      pool.run,
    );
    expect(replayed.results[0].packed.file).toEqual(first.packed.file);
    expect(replayed.droppedDecisions).toBe(0);
    expect(saved).not.toContain('fillRect');
  });

  test('goes on from its decisions after an edit, and counts those that no longer apply', async () => {
    const edited = jobFor(SOURCE.replace('bar({ left: 100, top: frame++ }, Math.random());', 'frame++;'));
    const warm = await golf({ ...edited, start: { decisions: first.decisions, mode: 'warm' } }, pool.run);
    const [{ packed, picks }] = warm.results;
    expect(warm.droppedDecisions).toBeGreaterThan(0);
    expect(packed.bytes).toBeLessThan(first.packed.bytes);
    expect(observe(codeOf(packed))).toBe(observeSource(withPicks(edited, picks), 'module'));
  });

  test('is never made worse by going on', async () => {
    const again = await best({ ...job, seed: 9, start: { decisions: first.decisions, mode: 'warm' } });
    expect(again.packed.bytes).toBeLessThanOrEqual(first.packed.bytes);
  });

  test('leaves out the rewrites that it is told to', async () => {
    expect(first.rewrites).toHaveProperty('fold-constant');
    expect((await best({ ...job, withoutRewrites: ['fold-constant'] })).rewrites).not.toHaveProperty('fold-constant');
  });

  test('points every part of the text at the source', () => {
    expect(first.origins).toHaveLength(first.text.length);
    expect(job.code.slice(first.origins[first.text.indexOf('fillRect')])).toMatch(/^(c\.)?fillRect/);
  });
});

test('a deep search runs until it is stopped, and keeps the best that it reported', async () => {
  const stop = new AbortController();
  const sizes: number[] = [];
  const onProgress = ({ best: found }) => {
    if (found) sizes.push(found.packed.bytes);
    stop.abort();
  };
  const { packed } = await best({
    ...jobFor('c.fillRect(1, 2, 3 + 4, Math.random());'),
    effort: 'deep',
    signal: stop.signal,
    onProgress,
  });
  expect(packed.bytes).toBe(Math.min(...sizes));
});

test('a script that reads its own source keeps its text', async () => {
  const code = 'function  wide ( ) { }\nc.fillText((wide + "").length)';
  expect((await best(jobFor(code, 'script'))).text).toBe(code);
});

test('invalid code is refused with its place', async () => {
  const failure = await golf(jobFor('let x = ;'), pool.run).catch((error) => error);
  expect(failure).toBeInstanceOf(GolfError);
  expect(failure.offset).toBe(8);
});
