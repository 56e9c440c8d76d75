import { setTimeout as sleep } from 'node:timers/promises';
import { execa, type ResultPromise } from 'execa';
import type { Locator, Page } from 'playwright';
import type { Lab } from '../lab.ts';
import { addProbe } from '../probe.ts';

export interface Exchange {
  message: string;
  reply: string;
}

/** A product that is set up in a lab, with the project added, and is not running. */
export interface Product {
  /** What npm put on disk for it. */
  folder: string;
  /** Stores a past chat, and returns how to find what opens it. */
  addChat(title: string, exchanges: Iterable<Exchange>): (page: Page) => Locator;
  /** Resolves once the page is loading. */
  launch(): Promise<App>;
}

export interface App {
  page: Page;
  /** Of the server. */
  pid: number;
  /** When that process was spawned. */
  spawnedAt: number;
  /** A CSS selector, which the probe can use too. */
  composer: string;
  newChat(): Promise<void>;
  /** To the one of Claude Code's whose name starts like this. */
  switchModel(name: string): Promise<void>;
  stop(): Promise<void>;
}

const VIEWPORT = { width: 1360, height: 860 };

/** In both products a turn shows a button to stop it. Playwright's own selectors would be long tasks in a large page. */
export async function turnEnded({ page }: App): Promise<void> {
  await page.waitForFunction(() => !document.querySelector('button[aria-label=Stop]'), undefined, { polling: 10 });
}

/** Launches the product, and leaves it a moment to finish what it does after a start. */
export async function open(product: Product): Promise<App> {
  const app = await product.launch();
  await app.page.locator(app.composer).waitFor();
  await sleep(1500);
  return app;
}

/** A blank page with an empty cache. */
export async function newPage(lab: Lab): Promise<Page> {
  const context = await lab.browser.newContext({ locale: 'en-US', viewport: VIEWPORT });
  lab.defer(() => context.close());
  const page = await context.newPage();
  page.setDefaultTimeout(15_000);
  await addProbe(page);
  // Chromium goes on building the new window's own controls, and would take a core from whatever is timed next.
  await sleep(1000);
  return page;
}

export interface Program {
  child: ResultPromise<{ buffer: false; stderr: 'ignore'; reject: false }>;
  pid: number;
  stop(): Promise<void>;
}

/** Starts a program in the project's folder, with the lab's environment alone. It ends with the lab at the latest. */
export function startProgram(lab: Lab, file: string, args: string[], env?: Record<string, string>): Program {
  const child = execa(file, args, {
    cwd: lab.sandbox.project,
    env: { ...lab.sandbox.env, ...env },
    extendEnv: false,
    buffer: false,
    stderr: 'ignore',
    reject: false,
  });
  const stop = async (): Promise<void> => {
    child.kill();
    await child;
  };
  lab.defer(stop);
  return { child, pid: child.pid ?? Number.NaN, stop };
}
