import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { onTestFinished, vi, type TestContext } from 'vitest';
import type { Sandbox } from '../support/sandbox.ts';

/** The path of a real server's program. Skips the test when there is nowhere to look for it. */
export function realProgram(name: 'llama-server' | 'ollama', { skip }: TestContext): string {
  const prefix = process.env.RELEVO_TEST_SERVERS;
  if (!prefix) return skip(`RELEVO_TEST_SERVERS is not set: it names a folder with bin/${name}.`);
  return join(prefix, 'bin', name);
}

/** Runs a server on a free loopback port until the test ends, and resolves with its URL once `readyPath` answers. */
export async function startRealServer(
  sandbox: Sandbox,
  readyPath: string,
  launch: (port: number) => { command: [string, ...string[]]; env?: Record<string, string> },
): Promise<string> {
  const port = await freePort();
  const {
    command: [program, ...args],
    env,
  } = launch(port);
  const server = execa(program, args, {
    cwd: sandbox.root,
    env: { ...sandbox.env, ...env },
    extendEnv: false,
    reject: false,
    killDescendants: true,
    killSignal: 'SIGKILL',
  });
  onTestFinished(async () => {
    server.kill();
    await server;
  });
  const url = `http://127.0.0.1:${port}`;
  const ready = vi.waitUntil(async () => (await fetch(url + readyPath).catch(() => undefined))?.ok, {
    timeout: 40_000,
  });
  const ended = await Promise.race([ready.then(() => undefined), server]);
  if (ended) throw new Error(ended.message ?? `${program} ended before it was ready.`);
  return url;
}

async function freePort(): Promise<number> {
  const listener = createServer();
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), 'close');
  return port;
}
