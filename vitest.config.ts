import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{shared,app,electron,renderer,e2e,scripts}/**/*.test.ts'],
    // The default leaves a core free, which on two is half of them, and the tests mostly wait.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // Many tests start the real agents, which take several seconds on a busy machine.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000 } },
  },
});
