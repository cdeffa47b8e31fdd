import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/compile.ts',
    // Searches and browsers are slow on a busy machine. No test asserts on time, so these only catch a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
