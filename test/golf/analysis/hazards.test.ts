import { fileURLToPath } from 'node:url';
import { describe, it } from 'vitest';
import { expectSafeUnderAllRewrites, fixturesIn } from '../support/cases.ts';

describe.each(fixturesIn(fileURLToPath(new URL('fixtures', import.meta.url))))('$name', ({ cases }) => {
  it.each(cases)('keeps $title', ({ job }) => expectSafeUnderAllRewrites(job));
});
