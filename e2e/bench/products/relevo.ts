import { cpSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright';
import type { Api } from '#shared/contract/contract.ts';
import { BUILD, startServer } from '../../support/built-app.ts';
import { startDesktop } from '../../support/clients.ts';
import { CHECKOUT } from '../../support/sandbox.ts';
import { button, select } from '../../support/ui.ts';
import { now, type Lab } from '../lab.ts';
import { addProbe } from '../probe.ts';
import { newPage, startProgram, type App, type Product } from './product.ts';
import { addChat } from './relevo-data.ts';

type ProjectOptions = Omit<Parameters<Api['projects']['add']>[0], 'folder'>;
type Running = Pick<App, 'page' | 'pid' | 'spawnedAt' | 'stop'>;

/** Lays out what the package holds, so that the build runs through the real `relevo` command. */
export function installRelevo(folder: string): void {
  for (const name of ['bin', 'package.json', 'LICENSE']) {
    cpSync(join(CHECKOUT, name), join(folder, name), { recursive: true });
  }
  cpSync(BUILD, join(folder, 'dist'), { recursive: true });
}

export function relevoCommand({ installed }: Lab): string {
  return join(installed, 'bin/relevo.js');
}

export async function setUpRelevo(lab: Lab, project: ProjectOptions = {}): Promise<Product> {
  const server = await startServer(lab.sandbox);
  try {
    const api = server.api();
    await api.app.get({ inspect: 'always' });
    const { projectId } = await api.projects.add({ folder: lab.sandbox.project, trusted: true, ...project });
    const { chatId } = await api.chats.create({ projectId });
    await api.app.setPreferences({ lastChat: chatId });
  } finally {
    await server.stop();
  }
  return {
    folder: lab.installed,
    addChat(title, exchanges) {
      addChat(lab, title, exchanges);
      return (page) => button(page.getByRole('navigation'), title);
    },
    async launch() {
      const running = await (lab.client === 'desktop' ? launchDesktop(lab) : launchServer(lab));
      const { page } = running;
      return {
        ...running,
        composer: 'textarea[aria-label=Message]:enabled',
        newChat: () => newChat(page),
        async switchModel(name) {
          await select(page, 'Project model').click();
          await page.getByRole('option', { name: new RegExp(`^${name}`) }).press('Enter');
        },
      };
    },
  };
}

async function newChat(page: Page): Promise<void> {
  await page.keyboard.press('ControlOrMeta+Shift+O');
  await page.locator('[aria-current=page]', { hasText: 'Untitled chat' }).waitFor();
  await page.getByRole('log').waitFor({ state: 'detached' });
}

async function launchServer(lab: Lab): Promise<Running> {
  const page = await newPage(lab);
  const spawnedAt = now();
  const server = startProgram(lab, process.execPath, [relevoCommand(lab), 'serve']);
  const { done, value: url } = await server.child[Symbol.asyncIterator]().next();
  if (done) throw new Error('relevo serve ended without an address');
  await page.goto(url, { waitUntil: 'commit' });
  return { page, pid: server.pid, spawnedAt, stop: () => page.context().close().then(server.stop) };
}

async function launchDesktop(lab: Lab): Promise<Running> {
  const spawnedAt = now();
  const { electron, page } = await startDesktop(lab.sandbox, 'en', []);
  const stop = (): Promise<void> => electron.close();
  lab.defer(stop);
  await addProbe(page);
  return { page, pid: await electron.evaluate(() => process.pid), spawnedAt, stop };
}
