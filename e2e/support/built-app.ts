import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';
import { execa } from 'execa';
import type { Api } from '#shared/contract/contract.ts';
import { SOCKET_PATH } from '#shared/transport.ts';
import { CHECKOUT, type Sandbox } from './sandbox.ts';

export const BUILD = resolve(process.env.RELEVO_TEST_BUILD ?? join(CHECKOUT, 'dist'));
const CLI = join(BUILD, 'main/cli.js');

export interface CliOptions {
  input?: string;
  /** Added to the sandbox's environment. */
  env?: Record<string, string>;
}

export interface CliResult {
  exitCode?: number;
  stdout: string;
  stderr: string;
}

/** Runs the built `relevo` in the sandbox's project folder. A failure is a result like any other. */
export function runCli(sandbox: Sandbox, args: string[], { input = '', env }: CliOptions = {}): Promise<CliResult> {
  const options = { cwd: sandbox.project, env: { ...sandbox.env, ...env }, extendEnv: false, reject: false } as const;
  return execa(process.execPath, [CLI, ...args], { ...options, input });
}

export interface RunningServer {
  /** As it was printed, token included. */
  url: string;
  pid: number;
  /** Connects on first use. */
  api(): Api;
  /** Resolves once the process has ended. */
  stop(signal?: NodeJS.Signals): Promise<CliResult>;
}

/** Starts the built `relevo serve`, or another command that prints an address, and waits for the address. */
export async function startServer(sandbox: Sandbox, args = ['serve'], env?: CliOptions['env']): Promise<RunningServer> {
  const child = execa(process.execPath, [CLI, ...args], {
    cwd: sandbox.home,
    env: { ...sandbox.env, ...env },
    extendEnv: false,
    stdin: 'ignore',
    // A server that needs forcing has a fault, which the test must show.
    forceKillAfterDelay: false,
    reject: false,
  });
  const printed = once(createInterface(child.stdout), 'line') as Promise<[string]>;
  const first = await Promise.race([printed, child]);
  if (!Array.isArray(first)) throw new Error(`relevo ended without an address: ${first.stderr}`);
  const [url] = first;
  let api: Api | undefined;
  return {
    url,
    pid: child.pid ?? Number.NaN,
    api: () => (api ??= createORPCClient<Api>(new RPCLink({ websocket: new WebSocket(socketUrl(url)) }))),
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return child;
    },
  };
}

export function socketUrl(pageUrl: string): string {
  const { host, search } = new URL(pageUrl);
  return `ws://${host}${SOCKET_PATH}${search}`;
}
