import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/compile.ts',
    // Much of a test's time is spent waiting for a browser, so two cores have room for two.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // Searches and browsers are slow on a busy machine. No test asserts on time, so these only catch a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
