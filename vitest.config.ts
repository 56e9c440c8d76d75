import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{shared,app,electron,renderer,e2e,scripts}/**/*.test.ts'],
    // Many tests start the real agents, which take several seconds on a busy machine.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000 } },
  },
});
