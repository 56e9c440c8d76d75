import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import type { ScriptedServer } from '../scripted/server.ts';
import { setUpClaudeCode } from './claude-code.ts';
import { setUpCodex, type CodexServer } from './codex.ts';
import { Relevo, type Client } from './relevo.ts';
import { createSandbox, type Sandbox } from './sandbox.ts';

export { expect };

export interface Options {
  client: Client;
}

interface Fixtures {
  sandbox: Sandbox;
  /**
   * An agent is installed only in a test that names its fixture: the real program, with an API key and contrary
   * settings, on this scripted server. For another account, call `setUpClaudeCode` or `setUpCodex` instead.
   */
  claude: ScriptedServer;
  codex: CodexServer;
  /** See relevo.ts. An uncaught error or a security policy violation in one of its pages fails the test. */
  relevo: Relevo;
}

export const test = base.extend<Options & Fixtures>({
  client: ['browser', { option: true }],

  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
  async sandbox({}, provide) {
    const sandbox = createSandbox();
    await provide(sandbox);
    sandbox.remove();
  },

  async claude({ sandbox }, provide) {
    const server = await setUpClaudeCode(sandbox, { contrarySettings: true });
    await provide(server);
    await server.close();
  },

  async codex({ sandbox }, provide) {
    const server = await setUpCodex(sandbox, { contrarySettings: true });
    await provide(server);
    await server.close();
  },

  async relevo({ sandbox, browser, client }, provide) {
    const relevo = new Relevo(sandbox, browser, client);
    await provide(relevo);
    await Promise.all(browser.contexts().map((context) => context.close()));
    await relevo.quit();
    expect(relevo.problems, 'errors in the page').toEqual([]);
  },
});

/** Runs axe on the page as it is now, once its transitions have ended: text that is fading in has no contrast yet. */
export async function expectAccessible(page: Page): Promise<void> {
  await page.evaluate(async () => {
    const finite = document.getAnimations().filter(({ effect }) => effect?.getTiming().iterations !== Infinity);
    await Promise.allSettled(finite.map((animation) => animation.finished));
  });
  // The other mode opens a second page, which Electron cannot. They differ only for frames, and the app has none.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`),
  );
  expect(found, 'accessibility violations').toEqual([]);
}
