import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { now, type Lab } from '../lab.ts';
import { newPage, startProgram, type Exchange, type Product, type Program } from './product.ts';

export function cloudCliPackage(folder: string): string {
  return join(folder, 'node_modules/@cloudcli-ai/cloudcli');
}

export async function setUpCloudCli(lab: Lab): Promise<Product> {
  const { cloudCli: folder = '', sandbox } = lab;
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;

  async function serve(): Promise<Program> {
    const server = startProgram(lab, process.execPath, [join(cloudCliPackage(folder), 'dist-server/server/index.js')], {
      // Its default is every interface.
      HOST: '127.0.0.1',
      SERVER_PORT: String(port),
      CLAUDE_CLI_PATH: join(sandbox.bin, 'claude'),
      WORKSPACES_ROOT: sandbox.root,
    });
    server.child.stdout.resume();
    let ended = false;
    void server.child.then(() => (ended = true));
    while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
      if (ended) throw new Error('CloudCLI ended as it started');
      await sleep(10);
    }
    return server;
  }

  async function post(path: string, body: object, token = ''): Promise<unknown> {
    const headers = { 'content-type': 'application/json', authorization: `Bearer ${token}` };
    const response = await fetch(`${url}/api/${path}`, { method: 'POST', headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`CloudCLI refused ${path}: ${await response.text()}`);
    return response.json();
  }

  const first = await serve();
  const { token } = (await post('auth/register', { username: 'bench', password: randomUUID() })) as { token: string };
  await post('user/complete-onboarding', {}, token);
  await post('projects/create-project', { path: sandbox.project }, token);
  await first.stop();

  return {
    folder: join(folder, 'node_modules'),
    addChat(_title, exchanges) {
      const id = writeClaudeCodeSession(lab, exchanges);
      return (page) => page.locator(`a[href="/session/${id}"]:visible`);
    },
    async launch() {
      const page = await newPage(lab);
      await page.addInitScript((value) => localStorage.setItem('auth-token', value), token);
      const spawnedAt = now();
      const server = await serve();
      await page.goto(url, { waitUntil: 'commit' });
      return {
        page,
        pid: server.pid,
        spawnedAt,
        composer: 'textarea:enabled',
        async newChat() {
          await page.getByRole('button', { name: 'New Session' }).first().click();
          await page.waitForURL(`${url}/`);
        },
        async switchModel(name) {
          await page.getByRole('button', { name: 'Select model and reasoning effort' }).click();
          await page.getByRole('menuitem').click();
          await page.getByRole('menuitemradio', { name, exact: true }).click();
        },
        stop: () => page.context().close().then(server.stop),
      };
    },
  };
}

/** CloudCLI reads its history from Claude Code's own files. */
function writeClaudeCodeSession({ sandbox }: Lab, exchanges: Iterable<Exchange>): string {
  const sessionId = randomUUID();
  let parentUuid: string | null = null;
  let time = Date.now() - 3_600_000;
  const line = (role: string, text: string): string => {
    const [uuid, timestamp] = [randomUUID(), new Date((time += 1000)).toISOString()];
    const message = { role, content: [{ type: 'text', text }] };
    const entry = { type: role, uuid, parentUuid, sessionId, timestamp, cwd: sandbox.project, message };
    parentUuid = uuid;
    return `${JSON.stringify(entry)}\n`;
  };
  const lines = [...exchanges].map(({ message, reply }) => line('user', message) + line('assistant', reply));
  const project = sandbox.project.replace(/[^a-z\d]/gi, '-');
  sandbox.write(join(sandbox.home, '.claude/projects', project, `${sessionId}.jsonl`), lines.join(''));
  return sessionId;
}

async function freePort(): Promise<number> {
  await using server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  return (server.address() as AddressInfo).port;
}
