import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { expectSafeUnderAllRewrites, fixturesIn } from '../support/cases.ts';
import { observeSource } from '../support/observe.ts';

describe.each(fixturesIn(fileURLToPath(new URL('fixtures', import.meta.url))))('$name', ({ cases }) => {
  it.each(cases)('keeps $title', ({ job, verb }) => {
    const throws = observeSource(job.code, job.kind).includes('threw');
    if (verb === 'throws' || job.kind === 'module') expect(throws).toBe(verb === 'throws');
    expectSafeUnderAllRewrites(job);
  });
});
