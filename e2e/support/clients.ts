import { once } from 'node:events';
import { createRequire } from 'node:module';
import { expect, type Browser, type BrowserContext, type Page } from '@playwright/test';
import { _electron, type ElectronApplication } from 'playwright';
import type { Language } from '#shared/messages/catalog.ts';
import { BUILD } from './built-app.ts';
import type { Sandbox } from './sandbox.ts';

const LOCALES = { es: 'es-ES', en: 'en-US' };

/** Adds to `problems` each uncaught error of the context's pages, and each thing that their security policy blocks. */
function collectProblems(context: BrowserContext, problems: string[]): void {
  context.on('weberror', (error) => problems.push(error.error().stack ?? error.error().message));
  context.on('console', (message) => {
    if (message.type() === 'error' && /Content Security Policy/i.test(message.text())) problems.push(message.text());
  });
}

/** A blank page, on a computer whose language is `language`. */
export async function newBrowserPage(browser: Browser, language: Language, problems: string[]): Promise<Page> {
  const permissions = ['clipboard-read', 'clipboard-write'];
  const context = await browser.newContext({ locale: LOCALES[language], permissions });
  collectProblems(context, problems);
  return context.newPage();
}

/** How to start the built desktop app in the sandbox. Of the real environment it gets only the display. */
export function desktopCommand(
  sandbox: Sandbox,
  language: Language,
): { executablePath: string; args: string[]; env: Record<string, string>; cwd: string } {
  const { DISPLAY = '', XAUTHORITY = '', ELECTRON_EXECUTABLE } = process.env;
  return {
    executablePath: ELECTRON_EXECUTABLE || (createRequire(import.meta.url)('electron') as string),
    // Chromium's sandbox needs a user other than root, and namespaces that CI machines often forbid.
    args: ['--no-sandbox', `--lang=${LOCALES[language]}`, BUILD],
    env: { ...sandbox.env, DISPLAY, XAUTHORITY, LANGUAGE: language },
    cwd: sandbox.home,
  };
}

export interface RunningDesktop {
  electron: ElectronApplication;
  page: Page;
  stop(how: 'quit' | 'kill'): Promise<void>;
}

export async function startDesktop(sandbox: Sandbox, language: Language, problems: string[]): Promise<RunningDesktop> {
  const electron = await _electron.launch(desktopCommand(sandbox, language));
  const child = electron.process();
  const ended = once(child, 'exit');
  collectProblems(electron.context(), problems);
  const page = await electron.firstWindow();
  await page.waitForLoadState();
  return {
    electron,
    page,
    async stop(how) {
      if (how === 'kill') child.kill('SIGKILL');
      else await electron.close();
      const [exitCode] = (await ended) as [number | null];
      if (how === 'quit') expect(exitCode, 'the exit code of the desktop app').toBe(0);
    },
  };
}
