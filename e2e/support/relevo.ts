import { createORPCClient } from '@orpc/client';
import { expect, type Browser, type Page } from '@playwright/test';
import type { ElectronApplication } from 'playwright';
import type { Api } from '#shared/contract/contract.ts';
import type { Language } from '#shared/messages/catalog.ts';
import type { Rows } from '#shared/routing/route.ts';
import { runCli, startServer, type CliOptions, type CliResult, type RunningServer } from './built-app.ts';
import { newBrowserPage, startDesktop, type RunningDesktop } from './clients.ts';
import type { Sandbox } from './sandbox.ts';

export type Client = 'browser' | 'desktop';

interface ProjectOptions {
  team?: string;
  agent?: string;
  /** The default is true. */
  trusted?: boolean;
  /** Whether to run `git init`. The default is true. */
  git?: boolean;
  rows?: Rows;
}

interface ProjectIds {
  projectId: string;
  chatId: string;
}

/**
 * The built app, in a browser or in its own window. It starts on first use, with `sandbox.env` as it is then, so a test
 * sets up its agents and files before that.
 */
export class Relevo {
  /** Uncaught errors and security policy violations of its pages. The test fails if any is left here. */
  readonly problems: string[] = [];
  readonly #sandbox: Sandbox;
  readonly #browser: Browser;
  readonly #client: Client;
  #language: Language = 'es';
  #server?: Promise<RunningServer>;
  #desktop?: RunningDesktop;
  #page?: Page;
  #project?: ProjectIds;

  constructor(sandbox: Sandbox, browser: Browser, client: Client) {
    this.#sandbox = sandbox;
    this.#browser = browser;
    this.#client = client;
  }

  /** `language` is the system's. In the browser, each call opens one more page on the same server. */
  async open({ language = 'es' }: { language?: Language } = {}): Promise<Page> {
    this.#language = language;
    this.#page = undefined;
    return this.#show();
  }

  /** Adds `sandbox.project` without the wizard, and opens the page on its chat. The ids are then in `project`. */
  async openProject({ language, ...options }: ProjectOptions & { language?: Language } = {}): Promise<Page> {
    await this.addProject(options);
    return this.open({ language });
  }

  /** The first half of `openProject`, for a test that has more to set up before the page opens. */
  async addProject({ trusted = true, git = true, ...options }: ProjectOptions = {}): Promise<ProjectIds> {
    const api = this.api();
    const { projectId } = await api.projects.add({ folder: this.#sandbox.project, trusted, gitInit: git, ...options });
    const { chatId } = await api.chats.create({ projectId });
    await api.app.setPreferences({ lastChat: chatId });
    return (this.#project = { projectId, chatId });
  }

  get project(): ProjectIds {
    if (!this.#project) throw new Error('Call openProject or addProject first');
    return this.#project;
  }

  get electron(): ElectronApplication {
    if (!this.#desktop) throw new Error('No desktop window is open');
    return this.#desktop.electron;
  }

  /** Quits the app unless it was killed, and starts it again. Use the page that it returns. */
  async restart(): Promise<Page> {
    await this.quit();
    return this.#show();
  }

  /** SIGKILL, of the app alone. */
  kill(): Promise<void> {
    return this.#stop('kill');
  }

  quit(): Promise<void> {
    return this.#stop('quit');
  }

  /** Runs the command in `sandbox.project`. It resolves whatever the exit code. */
  cli(args: string[], options?: CliOptions): Promise<CliResult> {
    return runCli(this.#sandbox, args, options);
  }

  /** A client of the server, across restarts. In the desktop project it serves only until the window opens. */
  api(): Api {
    return createORPCClient({
      call: async (path, input, options) => {
        const procedure = path.reduce<unknown>(
          (api, key) => Reflect.get(api as object, key),
          (await this.server()).api(),
        );
        return (procedure as (...args: unknown[]) => Promise<unknown>)(input, options);
      },
    });
  }

  server(): Promise<RunningServer> {
    if (this.#desktop) throw new Error('The desktop window has no server');
    return (this.#server ??= startServer(this.#sandbox));
  }

  async #show(): Promise<Page> {
    if (this.#client === 'desktop') {
      await this.quit();
      this.#desktop = await startDesktop(this.#sandbox, this.#language, this.problems);
      return this.#desktop.page;
    }
    const [{ url }, page] = await Promise.all([
      this.server(),
      this.#page ?? newBrowserPage(this.#browser, this.#language, this.problems),
    ]);
    this.#page = page;
    await page.goto(url);
    return page;
  }

  async #stop(how: 'quit' | 'kill'): Promise<void> {
    const [server, desktop] = [this.#server, this.#desktop];
    this.#server = this.#desktop = undefined;
    await desktop?.stop(how);
    const ended = await (await server)?.stop(how === 'kill' ? 'SIGKILL' : 'SIGTERM');
    if (ended && how === 'quit') expect(ended.exitCode, `relevo serve ended badly: ${ended.stderr}`).toBe(0);
  }
}
