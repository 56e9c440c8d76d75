import { defineConfig } from '@playwright/test';
import type { Options } from './e2e/support/fixtures.ts';
import { chromiumOnPath } from './scripts/find-program.ts';

export default defineConfig<Options>({
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  // The real agents take several seconds to start on a busy machine.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  retries: 0,
  workers: 2,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    actionTimeout: 20_000,
    viewport: { width: 1360, height: 860 },
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: chromiumOnPath() },
  },
  projects: [
    { name: 'browser', testIgnore: 'desktop.spec.ts' },
    { name: 'desktop', testMatch: ['desktop.spec.ts', 'main-job.spec.ts'], use: { client: 'desktop' } },
  ],
});
